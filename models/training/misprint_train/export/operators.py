"""What the heavy steps of a traced graph become on each device, in the text syntax of ONNX."""

from onnx import FunctionProto, parser

from ..networks.attention import DOMAIN
from .weights import TABLE_ZERO

_LOOKUP = f"""
Lookup(table, scales, rows) => (result) {{
    bytes = Gather(table, rows)
    floats = Cast<to = 1>(bytes)
    zero = Constant<value_float = {TABLE_ZERO}.0>()
    centred = Sub(floats, zero)
    scale = Gather(scales, rows)
    result = Mul(centred, scale)
}}"""

# The CPU's fused kernel takes three times as long as these two.
_PLAIN_NORM = """
ResidualNorm(states, change, gain, bias) => (result) {
    sum = Add(states, change)
    result = LayerNormalization(sum, gain, bias)
}"""

_FUSED_NORM = """
ResidualNorm(states, change, gain, bias) => (result) {
    result = com.microsoft.SkipLayerNormalization<epsilon = 1e-5>(states, change, gain, bias)
}"""

# Each token is rounded by a scale of its own, so that no answer depends on what else is in the call.
_INTEGER_PRODUCT = """
Product(states, weight, scale, smoothing, bias) => (result) {
    last = Constant<value_ints = [-1]>()
    one = Constant<value_float = 1.0>()
    unit = Constant<value_float = 0.00787401575>()
    least = Constant<value_float = 1e-20>()
    middle = Constant<value = uint8 {128}>()
    smoothed = Mul(states, smoothing)
    top = ReduceMax(smoothed, last)
    bottom = ReduceMin(smoothed, last)
    depth = Neg(bottom)
    peak = Max(top, depth, least)
    step = Mul(peak, unit)
    steps = Squeeze(step, last)
    count = Shape(steps)
    middles = Expand(middle, count)
    bytes = QuantizeLinear<axis = 0>(smoothed, steps, middles)
    sums = com.microsoft.MatMulIntegerToFloat(bytes, weight, one, scale, middle)
    product = Mul(sums, step)
    result = Add(product, bias)
}"""

# Softmax and the fused kernels add in an order that depends on a window's place in its row. The int8 rounding that
# follows would blow those last bits up, and so the weights are summed by a product, which adds from left to right.
_EXACT_ATTENTION = """
Attention<num_heads, shape, scale>(query, key, value, bias) => (result) {
    shape = Constant<value_ints: ints = @shape>()
    joined = Constant<value_ints = [0, 0, -1]>()
    last = Constant<value_ints = [-1]>()
    zero = Constant<value_float = 0.0>()
    floor = Constant<value_float = -40.0>()
    queries = Reshape(query, shape)
    keys = Reshape(key, shape)
    values = Reshape(value, shape)
    q = Transpose<perm = [0, 2, 1, 3]>(queries)
    k = Transpose<perm = [0, 2, 3, 1]>(keys)
    v = Transpose<perm = [0, 2, 1, 3]>(values)
    scores = com.microsoft.FusedMatMul<alpha: float = @scale>(q, k)
    masked = Add(scores, bias)
    best = ReduceMax(masked, last)
    behind = Sub(masked, best)
    bounded = Clip(behind, floor)
    powers = Exp(bounded)
    is_seen = Equal(bias, zero)
    seen = Cast<to = 1>(is_seen)
    weights = Mul(powers, seen)
    length = Shape<start = -1>(bias)
    two = Constant<value_ints = [2]>()
    sizes = Concat<axis = 0>(length, two)
    ones = ConstantOfShape<value = float[1] {1.0}>(sizes)
    totals = MatMul(weights, ones)
    total = ReduceMax(totals, last)
    sums = MatMul(weights, v)
    means = Div(sums, total)
    heads = Transpose<perm = [0, 2, 1, 3]>(means)
    result = Reshape(heads, joined)
}"""

# The runtime folds `half_weight` into a constant as the session starts.
_HALF_PRODUCT = """
Product(states, weight, scale, smoothing, bias) => (result) {
    last = Constant<value_ints = [-1]>()
    column = Unsqueeze(smoothing, last)
    floats = Cast<to = 1>(weight)
    scaled = Mul(floats, scale)
    restored = Mul(scaled, column)
    half_weight = Cast<to = 10>(restored)
    half_states = Cast<to = 10>(states)
    half_product = MatMul(half_states, half_weight)
    product = Cast<to = 1>(half_product)
    result = Add(product, bias)
}"""

# DirectML refuses a bias that all heads share, so each gets a copy.
_FUSED_ATTENTION = """
Attention<num_heads, shape, scale>(query, key, value, bias) => (result) {
    count = Constant<value_int: int = @num_heads>()
    first = Constant<value_ints = [0]>()
    square = Constant<value_ints = [1, 1]>()
    heads = Unsqueeze(count, first)
    sizes = Concat<axis = 0>(heads, square)
    biases = Expand(bias, sizes)
    result = com.microsoft.MultiHeadAttention<num_heads: int = @num_heads>(query, key, value, "", "", biases)
}"""

_BY_DEVICE = {
    "cpu": [_LOOKUP, _PLAIN_NORM, _INTEGER_PRODUCT, _EXACT_ATTENTION],
    "gpu": [_LOOKUP, _FUSED_NORM, _HALF_PRODUCT, _FUSED_ATTENTION],
}


def operators(device: str) -> list[FunctionProto]:
    header = f'<domain: "{DOMAIN}", opset_import: ["": 20, "com.microsoft": 1]>'
    return [parser.parse_function(header + text) for text in _BY_DEVICE[device]]

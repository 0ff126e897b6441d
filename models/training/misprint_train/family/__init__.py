"""The rest of the thesis's Table 1, by the names that `misprint-train` takes."""

from .gnn import Gnn, GnnPlus
from .member import Member
from .seq2seq import Seq2seq, Seq2seqTr
from .tr_plus import TrPlus, TrPlusPlus
from .transformer import Transformer

FAMILY: dict[str, type[Member]] = {
    "transformer": Transformer,
    "gnn": Gnn,
    "gnn-plus": GnnPlus,
    "seq2seq": Seq2seq,
    "tr-plus": TrPlus,
    "seq2seq-tr": Seq2seqTr,
    "tr-plus-plus": TrPlusPlus,
}

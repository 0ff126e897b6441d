"""Model folders: int8 weights, ONNX graphs and the manifest."""

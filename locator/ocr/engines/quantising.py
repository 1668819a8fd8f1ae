"""Rewrite a network to do its large products in 8 bits, which takes half the time and reads as well."""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

MIN_WEIGHTS = 4608  # a smaller product costs less than the conversions round it
MIN_MATRIX = 1_000_000  # of the recogniser's plain products, only the last one is worth it
ZERO = 128  # weights are unsigned, since signed ones overflow on x86 processors without VNNI
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators


def quantised(path: Path) -> bytes:
    """The ONNX model in this file, with 8-bit weights. It takes images of any height."""
    model = onnx.load(path)
    graph = model.graph
    stored = {each.name: each for each in graph.initializer}
    nodes = []
    for node in graph.node:
        has_weights = node.op_type in ("Conv", "MatMul") and node.input[1] in stored
        weights = numpy_helper.to_array(stored[node.input[1]]) if has_weights else np.zeros(0)
        if node.op_type == "MatMul" and weights.size >= MIN_MATRIX:
            nodes.append(_product(graph, node.input[0], weights, node.output[0]))
        elif node.op_type == "Conv" and _mixes_channels(weights):
            nodes += _as_product(graph, node, weights[:, :, 0, 0].T)
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    kept = [each for each in graph.initializer if each.name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, kept))
    model.opset_import.append(helper.make_opsetid(RUNTIME, 1))
    return bytes(model.SerializeToString())


def _mixes_channels(weights: NDArray[np.floating]) -> bool:
    """Whether it is one of the wide 1 x 1 convolutions in which PP-OCR spends most of its time."""
    channels = weights.shape[:2]
    return weights.shape[2:] == (1, 1) and weights.size >= MIN_WEIGHTS and max(channels) <= 2 * min(channels)


def _as_product(
    graph: onnx.GraphProto, convolution: onnx.NodeProto, matrix: NDArray[np.floating]
) -> list[onnx.NodeProto]:
    """With the channels last, a 1 x 1 convolution is a product of matrices, for which there is a fast 8-bit kernel."""
    (source, _, *bias), (target,) = convolution.input, convolution.output
    return [
        helper.make_node("Transpose", [source], [f"{target}.in"], perm=[0, 2, 3, 1]),
        _product(graph, f"{target}.in", matrix, f"{target}.out", *bias),
        helper.make_node("Transpose", [f"{target}.out"], [target], perm=[0, 3, 1, 2]),
    ]


def _product(
    graph: onnx.GraphProto, source: str, matrix: NDArray[np.floating], target: str, *bias: str
) -> onnx.NodeProto:
    scales = np.maximum(np.abs(matrix).max(axis=0), 1e-9) / (ZERO - 1)
    constants = {
        f"{target}.weights": (np.round(matrix / scales) + ZERO).astype(np.uint8),
        f"{target}.scales": scales.astype(np.float32),
        f"{target}.zeros": np.full(len(scales), ZERO, np.uint8),
    }
    graph.initializer.extend(numpy_helper.from_array(values, name) for name, values in constants.items())
    return helper.make_node("DynamicQuantizeMatMul", [source, *constants, *bias], [target], domain=RUNTIME)

"""The sentence model, an XLM-RoBERTa of six layers, built from its published weights as a graph for ONNX Runtime."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx  # it also teaches NumPy the type bfloat16, which the weights have
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer, Truncation

from locator.stories.model_files import TOKENIZER_FILE, WEIGHTS_FILE
from locator.stories.neighbours import Floats

LAYERS, HEADS, WIDTH = 6, 12, 384
FIRST_POSITION = 2  # RoBERTa's count starts after the id of its padding
MAX_TOKENS = 64  # about 40 words; what follows adds time, and little else
BLOCK = 128  # weights that share a scale, when they are rounded to eight bits


class Encoder:
    """Cuts a text into tokens, and gives each a vector of what it means there. It is safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self.tokenizer = tokenizer.compile()
        file: Any = safe_open(folder / WEIGHTS_FILE, "numpy")

        def weights(name: str) -> Floats:
            return np.asarray(file.get_tensor(name), np.float32)

        self._vocabulary = file.get_slice("embeddings.word_embeddings.weight")  # nine tenths of the file; never loaded
        self._positions = weights("embeddings.position_embeddings.weight")[FIRST_POSITION:]
        self._positions += weights("embeddings.token_type_embeddings.weight")[0]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # failures are raised, and need not be printed as well
        model = _Graph(weights).model().SerializeToString()
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> tuple[list[int], Floats, Floats]:
        """The tokens' ids, their vectors by themselves, and their vectors in this text.

        The first token and the last are marks. The first one's vector in the text stands for the whole.
        """
        ids = list(self.tokenizer.encode(text).ids)
        alone = np.array([self._vocabulary[each] for each in ids], np.float32)
        inputs = {"tokens": alone[None], "positions": self._positions[None, : len(ids)]}
        return ids, alone, self._session.run(None, inputs)[0][0]


class _Graph:
    """The layers, in ONNX Runtime's fused operators. Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Callable[[str], Floats]) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def model(self) -> onnx.ModelProto:
        states = self._add_and_normalise("tokens", "positions", "embeddings")
        for number in range(LAYERS):
            states = self._layer(states, f"encoder.layer.{number}")
        tokens, positions, output = (
            onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, "length", WIDTH])
            for name in ("tokens", "positions", states)
        )
        graph = onnx.helper.make_graph(self._nodes, "encoder", [tokens, positions], [output], self._constants)
        operators = [onnx.helper.make_opsetid("", 21), onnx.helper.make_opsetid("com.microsoft", 1)]
        return onnx.helper.make_model(graph, opset_imports=operators, ir_version=10)

    def _layer(self, states: str, name: str) -> str:
        parts = [self._linear(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attention = self._node("MultiHeadAttention", *parts, num_heads=HEADS)
        attention = self._linear(attention, f"{name}.attention.output.dense")
        states = self._add_and_normalise(states, attention, f"{name}.attention.output")
        widened = self._node("FastGelu", self._linear(states, f"{name}.intermediate.dense"))
        return self._add_and_normalise(states, self._linear(widened, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, states: str, name: str) -> str:
        """In eight bits, which takes less than half the time and hardly changes the vectors."""
        matrix, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        blocks = matrix.reshape(len(matrix), -1, BLOCK)
        scales = np.abs(blocks).max(axis=2) / 127
        rounded = (np.round(blocks / scales[..., None]) + 128).astype(np.uint8)
        settings = {"N": len(matrix), "K": matrix.shape[1], "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        return self._node("MatMulNBits", states, rounded, scales, "", "", bias, **settings)  # "" skips an input

    def _add_and_normalise(self, one: str, other: str, name: str) -> str:
        scale, bias = self._weights(f"{name}.LayerNorm.weight"), self._weights(f"{name}.LayerNorm.bias")
        return self._node("SkipLayerNormalization", one, other, scale, bias, epsilon=1e-12)

    def _node(self, operator: str, *inputs: str | NDArray[Any], **settings: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"output {len(self._nodes)}"
        self._nodes.append(onnx.helper.make_node(operator, names, [output], domain="com.microsoft", **settings))
        return output

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(onnx.numpy_helper.from_array(values, f"constant {len(self._constants)}"))
        return self._constants[-1].name

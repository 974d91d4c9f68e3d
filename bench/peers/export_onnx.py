"""Writes a sentence-transformers model as a folder that `--encoder` can read.

    python export_onnx.py sentence-transformers/LaBSE labse/

Beside the model's own settings go onnx/model.onnx and, with 8-bit weights, onnx/model_quantized.onnx.
"""

import argparse
import os
import shutil
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel


class TokenVectors(torch.nn.Module):  # type: ignore[misc]
    """The transformer alone. Pooling and any dense layer are read from the model's settings."""

    def __init__(self, folder: str) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(folder, attn_implementation="eager")

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        states: torch.Tensor = self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        return states


def export(name: str, folder: Path) -> None:
    original = name if Path(name).is_dir() else snapshot_download(name, allow_patterns=["*.json", "*.safetensors"])
    shutil.copytree(original, folder, ignore=lambda at, _: ["model.safetensors"] if at == original else [])
    (folder / "onnx").mkdir(exist_ok=True)
    exact = folder / "onnx/model.onnx"
    inputs = ["input_ids", "attention_mask"]
    torch.onnx.export(
        TokenVectors(original).eval(),
        (torch.ones(2, 4, dtype=torch.long), torch.tensor([[1, 1, 1, 1], [1, 1, 0, 0]])),
        exact,
        input_names=inputs,
        output_names=["last_hidden_state"],
        dynamic_axes={each: {0: "texts", 1: "tokens"} for each in [*inputs, "last_hidden_state"]},
        opset_version=17,
        dynamo=False,
    )
    # Without VNNI, sums of full 8-bit products saturate, so the weights keep to 7 bits.
    quantize_dynamic(
        exact, exact.with_name("model_quantized.onnx"), weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    export(args.model, args.folder)

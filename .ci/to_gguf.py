"""Fetches a SmolLM2 model and writes it as an 8-bit GGUF file: to_gguf.py MODEL FILE.

llama.cpp's own converter is not in its conda package, and would need PyTorch.
"""

import json
import sys
import tempfile
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 of the weights)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def describe(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict, chat_template: str) -> None:
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat_template)


def add_weights(writer: gguf.GGUFWriter, file: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(file, "numpy") as weights:
        for key in weights.keys():  # noqa: SIM118  (not a mapping)
            tensor = weights.get_tensor(key).astype(np.float32)
            if count := heads.get(key.split(".")[-2]):
                # Transformers keeps the two halves of each rotary pair apart, and llama.cpp side by side.
                tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
            kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
            writer.add_tensor(
                names.get_name(key, try_suffixes=[".weight"]), gguf.quantize(tensor, kind), raw_dtype=kind
            )


def main(model: str, target: Path) -> None:
    # The file appears whole or not at all, and the download, twice its size, does not stay.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        source = Path(snapshot_download(model, allow_patterns=FILES, local_dir=scratch))
        config, tokenizer, chat = (json.loads((source / name).read_bytes()) for name in FILES[:3])
        writer = gguf.GGUFWriter(source / "model.gguf", "llama")
        describe(writer, config)
        add_tokenizer(writer, tokenizer, chat["chat_template"])
        add_weights(writer, source / "model.safetensors", config)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        (source / "model.gguf").replace(target)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

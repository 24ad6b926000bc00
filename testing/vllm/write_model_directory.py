"""Writes a model directory with GPT-OSS's architecture name and vocabulary, and no weights.

Usage: write_model_directory.py OUTPUT_DIRECTORY
"""

import base64
import os
import sys
import tempfile
from pathlib import Path

from openai_harmony import load_harmony_encoding
from transformers import GenerationConfig, GptOssConfig, PreTrainedTokenizerFast
from transformers.convert_slow_tokenizer import TikTokenConverter

FIRST_SPECIAL_TOKEN_ID = 199_998
LAST_SPECIAL_TOKEN_ID = 200_018

# The pre-tokenizer pattern of the o200k_base encoding.
PREFIX = r"[^\r\n\p{L}\p{N}]?"
UPPERCASE = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
LOWERCASE = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
SPLIT_PATTERN = "|".join(
    [
        f"{PREFIX}{UPPERCASE}*{LOWERCASE}+{CONTRACTION}",
        f"{PREFIX}{UPPERCASE}+{LOWERCASE}*{CONTRACTION}",
        r"\p{N}{1,3}",
        r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
        r"\s*[\r\n]+",
        r"\s+(?!\S)",
        r"\s+",
    ]
)

encoding = load_harmony_encoding("HarmonyGptOss")


def build_tokenizer() -> PreTrainedTokenizerFast:
    """Converts harmony's vocabulary to a Transformers tokenizer, through a tiktoken rank file."""
    special_tokens = [
        encoding.decode([token_id]) for token_id in range(FIRST_SPECIAL_TOKEN_ID, LAST_SPECIAL_TOKEN_ID + 1)
    ]
    # An empty value stops tiktoken from caching the temporary file.
    os.environ["TIKTOKEN_CACHE_DIR"] = ""
    with tempfile.NamedTemporaryFile() as rank_file:
        for token_id in range(FIRST_SPECIAL_TOKEN_ID):
            # The public `decode` returns text, but a token can be a partial UTF-8 sequence.
            token = bytes(encoding._inner.decode_bytes([token_id]))
            rank_file.write(b"%s %d\n" % (base64.b64encode(token), token_id))
        rank_file.flush()
        converter = TikTokenConverter(rank_file.name, SPLIT_PATTERN, extra_special_tokens=special_tokens)
        return PreTrainedTokenizerFast(
            tokenizer_object=converter.converted(),
            bos_token="<|startoftext|>",
            eos_token="<|return|>",
            pad_token="<|endoftext|>",
            # vLLM renders GPT-OSS prompts with harmony, but requires a template to exist.
            chat_template="{{ messages }}",
        )


def write_model_directory(output_directory: Path) -> None:
    tokenizer = build_tokenizer()
    sample = '<|channel|>final<|message|>{"A":"They\'ve cut 1,250 errors.\n 불량률을 3% 낮췄다."}<|return|>'
    if tokenizer.encode(sample) != encoding.encode(sample, allowed_special="all"):
        raise RuntimeError("The converted tokenizer and harmony encode the sample differently.")
    stop_token_ids = tokenizer.convert_tokens_to_ids(["<|return|>", "<|call|>", "<|endoftext|>"])
    tokenizer.save_pretrained(output_directory)
    GenerationConfig(eos_token_id=stop_token_ids).save_pretrained(output_directory)
    config = GptOssConfig(architectures=["GptOssForCausalLM"], eos_token_id=tokenizer.eos_token_id, dtype="bfloat16")
    config.save_pretrained(output_directory)


if __name__ == "__main__":
    write_model_directory(Path(sys.argv[1]))

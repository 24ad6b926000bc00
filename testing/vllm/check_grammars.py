"""Compiles structural tags as vLLM's engine does, and tests outputs against them.

Usage: check_grammars.py INPUT_PATH OUTPUT_PATH

INPUT_PATH is a JSON list of {"structuralTag", "outputs"}. For each entry, OUTPUT_PATH gets a list of booleans: whether
the grammar accepts each output.
"""

import json
import sys
from pathlib import Path

import xgrammar
from vllm.sampling_params import SamplingParams, StructuredOutputsParams
from vllm.v1.structured_output.backend_xgrammar import validate_xgrammar_grammar

compiler = xgrammar.GrammarCompiler(xgrammar.TokenizerInfo([]))


def match_outputs(structural_tag: str, outputs: list[str]) -> list[bool]:
    validate_xgrammar_grammar(SamplingParams(structured_outputs=StructuredOutputsParams(structural_tag=structural_tag)))
    grammar = compiler.compile_structural_tag(structural_tag)
    return [xgrammar.GrammarMatcher(grammar).accept_string(output) for output in outputs]


if __name__ == "__main__":
    input_path, output_path = map(Path, sys.argv[1:])
    cases = json.loads(input_path.read_text())
    output_path.write_text(json.dumps([match_outputs(case["structuralTag"], case["outputs"]) for case in cases]))

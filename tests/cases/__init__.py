"""Program-generated cases: results by a coordinate referee, verdicts by an exact solver."""

import json
from pathlib import Path


def load(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]

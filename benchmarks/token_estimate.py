"""The estimate that keeps requests within a context, against a real tokenizer. Needs the `tokenizers` package.

python benchmarks/token_estimate.py CATALOG DATA
"""

import json
import sys
from statistics import fmean

from tokenizers import Tokenizer

import turnsmith
from turnsmith.evaluator.strategies.fitting import tokens

tokenizer = Tokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
catalog, tasks = turnsmith.load_catalog(sys.argv[1]), list(turnsmith.load(sys.argv[2]))
for name, values in {
    "tools": map(catalog.schema, range(len(catalog.apis))),
    "conversations": ([t.system, *([turn.user, *(c.result for c in turn.calls)] for turn in t.turns)] for t in tasks),
}.items():
    shares = [len(tokenizer.encode(json.dumps(value, ensure_ascii=False)).ids) / tokens(value) for value in values]
    print(f"{len(shares):,} {name}: real tokens are {fmean(shares):.2f} of the estimate, and at most {max(shares):.2f}")

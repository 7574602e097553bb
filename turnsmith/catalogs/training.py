"""Fine-tuning a sentence encoder on labelled instructions. It needs the `dense` extra."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from turnsmith.catalogs.catalog import ApiCatalog
from turnsmith.catalogs.dense import passage

BATCH, LEARNING_RATE, SCALE = 32, 2e-5, 20.0
Example = tuple[str, list[int]]
"""A query, and the positions of its relevant APIs."""


def fine_tune(
    model: Any,
    catalog: ApiCatalog,
    examples: Sequence[Example],
    epochs: int,
    seed: int,
    progress: Callable[[int], None],
) -> list[float]:
    """Train in place, with the other APIs of a batch as each query's negatives. Returns each epoch's mean loss."""
    import torch

    def embedded(texts: list[str]) -> Any:
        features = {k: v.to(model.device) if torch.is_tensor(v) else v for k, v in model.preprocess(texts).items()}
        return torch.nn.functional.normalize(model(features)["sentence_embedding"], dim=1)

    torch.manual_seed(seed)
    rng, losses, steps = Random(seed), [], epochs * -(-len(examples) // BATCH)
    optimizer = torch.optim.AdamW(model.parameters(), lr=LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(10 * (n + 1) / steps, 1) * (1 - n / steps))
    model.train()
    for _ in range(epochs):
        order, total = rng.sample(examples, len(examples)), 0.0
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            apis = sorted({at for _, relevant in batch for at in relevant})
            # Every relevant API is a target, so that none is pushed away from a query that needs it.
            targets = torch.tensor([[(at in relevant) / len(relevant) for at in apis] for _, relevant in batch])
            fits = embedded([query for query, _ in batch]) @ embedded([passage(catalog.apis[at]) for at in apis]).T
            loss = torch.nn.functional.cross_entropy(SCALE * fits, targets.to(fits))
            loss.backward()
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            total += loss.item() * len(batch)
            progress(len(batch))
        losses.append(total / len(examples))
    model.eval()
    return losses

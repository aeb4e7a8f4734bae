"""Thorough training: early stopping on dev, a time estimate, and checkpoints to resume from."""

import json
import math
import random
import shutil
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from discotool.corpus.disk import sync_files
from discotool.corpus.disk.sharing import move
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import unknown_to
from discotool.corpus.training.examples import sentence_hashes
from discotool.corpus.training.report import CONNECTIVES, IMPLICIT_SENSES, SENSES
from discotool.corpus.training.scoring import Score, total
from discotool.models.fine_tuning.fine_tuned import FineTuned, SenseClassifier, Tagger
from discotool.models.heads.calibration import Calibration
from discotool.models.heads.train_loop import by_length, ramp
from discotool.models.jobs import Dataset, Estimate, FineTune, Plan, Retrained, Steps, TrainingSplits
from discotool.models.reader import Reader
from discotool.models.training.promotion import (
    NO_COMPARISON,
    Split,
    assess,
    compare_models,
    corrections,
    split,
)

_CHECKPOINT, _REPLACED = "checkpoint.safetensors", "replaced"
_CHECKPOINT_SECONDS = 120
# The first paper's 40 epochs suit a small corpus. A large one gets fewer, for about this many steps.
_STEPS, _LEAST_EPOCHS, _MOST_EPOCHS = 2000, 4, 40
_CHECKS_PER_EPOCH, _STEPS_PER_CHECK = 2, 100
# The new top layers start untrained, so their learning rate is this many times higher.
_HEAD_RATE = 20
_TIMED = 4


@dataclass
class _State:
    epoch: int = 0
    batch: int = 0
    best: float = -1
    best_epoch: float = 0
    # How many cases a score on dev is measured on.
    cases: int = 0
    seen: list[int] = field(default_factory=list)
    # Each point is a position in epochs, the mean loss since the previous point, and the dev score or None.
    curve: list[tuple[float, float, float | None]] = field(default_factory=list)


class Training:
    def __init__(self, plan: Plan, train: Dataset, dev: Dataset) -> None:
        self._plan, self._kind = plan, Tagger if plan.learns == CONNECTIVES else SenseClassifier
        used = [s for example in train.examples for label in example.labels for s in label.senses]
        used += [sense for example in train.relation_examples for sense in example.senses]
        torch.manual_seed(plan.seed)
        self._model: FineTuned = self._kind.start(plan.base, (*plan.senses, *unknown_to(plan.senses, used)))
        model = self._model
        self._train, self._dev = model.items(train), model.items(dev)
        self._dev_sentences = len(dev.examples)
        if not self._train:
            raise DiscotoolError("No reviewed connective or implicit relation has a sense to learn from.")
        self._steps = len(self._batches(0))
        self._epochs = plan.epochs or max(_LEAST_EPOCHS, min(_MOST_EPOCHS, round(_STEPS / self._steps)))
        self._patience = plan.patience or math.ceil(self._epochs / 2)
        groups = [[p for p in part.parameters() if p.requires_grad] for part in (model.bert, model.head)]
        self._optimizer = torch.optim.AdamW(
            [
                {"params": group, "weight_decay": decay}
                for group, decay in zip(groups, (0.01, 0), strict=True)
            ],
            fused=True,
        )
        self._scaler = torch.amp.GradScaler(model.device.type, enabled=model.precision == torch.float16)
        self._state = self._resumed()
        hashes = {value for words in train.sentences for value in sentence_hashes(words)}
        model.seen = frozenset(hashes.union(self._state.seen))
        self._state.seen = sorted(model.seen)

    def estimate(self) -> Steps[Estimate]:
        """Estimates the time by running a few real steps.

        This object must not be used for training afterwards.
        """
        batches, seconds = self._batches(0)[: _TIMED + 1], []
        for number, batch in enumerate(batches):
            yield "Timing a few steps", number, len(batches)
            start = time.perf_counter()
            self._step(batch, 0)
            seconds.append(time.perf_counter() - start)
        # The first step also sets things up. Scoring dev is about a third of the work of training on it.
        step = sum(seconds[1:]) / len(seconds[1:]) if seconds[1:] else seconds[0]
        steps = self._steps * (1 + len(self._checks(self._steps)) * len(self._dev) / len(self._train) / 3)
        return Estimate(
            device=self._model.device.type,
            examples=len(self._train),
            epochs=self._epochs,
            epochs_done=self._state.epoch,
            patience=self._patience,
            epoch_seconds=step * steps,
        )

    def run(self) -> Steps[FineTuned]:
        """Returns the model as it was at its best on dev, or at the end if there is no dev."""
        state, saved, losses = self._state, time.monotonic(), []
        self._plan.folder.mkdir(parents=True, exist_ok=True)
        while state.epoch < self._epochs and (
            not self._dev or state.epoch - state.best_epoch < self._patience
        ):
            batches = self._batches(state.epoch)
            while state.batch < len(batches):
                yield "Fine-tuning", state.epoch * self._steps + state.batch, self._epochs * self._steps
                torch.manual_seed(hash((self._plan.seed, state.epoch, state.batch)) % 2**32)
                at = state.epoch + (state.batch + 1) / len(batches)
                losses.append(
                    self._step(batches[state.batch], ramp((at - 0.5 / len(batches)) / self._epochs))
                )
                state.batch += 1
                checking = state.batch in self._checks(len(batches))
                if checking or len(losses) == 10:
                    score = (yield from self._check(at)) if checking and self._dev else None
                    state.curve.append((round(at, 3), round(sum(losses) / len(losses), 4), score))
                    self._write_curve()
                    losses = []
                if checking or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self._checkpoint()
                    saved = time.monotonic()
            state.epoch, state.batch = state.epoch + 1, 0
        best, old = self._plan.folder / FineTune.BEST, self._plan.folder / _REPLACED
        # An earlier run may have been killed while it moved these.
        if old.is_dir() and not best.is_dir():
            move(old, best)
        if not self._dev or not best.is_dir():
            self._keep()
        return self._kind.load(best)

    def _batches(self, epoch: int) -> list[list[Any]]:
        draws = random.Random(f"{self._plan.seed} {epoch}")
        size = min(self._model.BATCH, max(100, sum(map(self._model.length, self._train)) // 16))
        return by_length(self._train, self._model.length, size, draws)

    def _checks(self, steps: int) -> set[int]:
        count = max(1, min(_CHECKS_PER_EPOCH, steps // _STEPS_PER_CHECK))
        return {steps * (number + 1) // count for number in range(count)}

    def _step(self, batch: Sequence[Any], share: float) -> float:
        for group, factor in zip(self._optimizer.param_groups, (1, _HEAD_RATE), strict=True):
            group["lr"] = self._model.LEARNING_RATE * factor * share
        self._model.train()
        loss = self._model.loss(batch) / sum(map(self._model.length, batch)) * 20
        self._scaler.scale(loss).backward()
        self._scaler.unscale_(self._optimizer)
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        # Zero in place, since allocating hundreds of megabytes at each step is slow.
        self._optimizer.zero_grad(set_to_none=False)
        self._model.eval()
        return loss.item()

    def _check(self, at: float) -> Steps[float]:
        found: list[Score] = []
        cases: list[tuple[float, bool, bool]] = []
        for batch in by_length(self._dev, self._model.length, 2 * self._model.BATCH, random.Random(0)):
            yield "Fine-tuning", round(at * self._steps), self._epochs * self._steps
            found += self._model.scores(batch, cases)
        score = total(found).f_score
        self._state.cases = total(found).gold_count
        if score > self._state.best:
            self._state.best, self._state.best_epoch = score, at
            self._model.calibration = Calibration().fitted(cases)
            self._keep()
        return round(score, 4)

    def _keep(self) -> None:
        """Saves the model as the best so far.

        The previous best is deleted only once the new one is in place.
        """
        new, best, old = (self._plan.folder / name for name in ("new", FineTune.BEST, _REPLACED))
        self._model.save(new)
        sync_files(path for path in new.rglob("*") if path.is_file())
        if best.is_dir():
            shutil.rmtree(old, ignore_errors=True)
            move(best, old)
        move(new, best)
        shutil.rmtree(old, ignore_errors=True)

    def _write_curve(self) -> None:
        new = self._plan.folder / "curve.new"
        curve = {
            "learns": self._plan.learns,
            "epochs": self._epochs,
            "points": self._state.curve,
            "cases": self._state.cases,
            "sentences": self._dev_sentences,
        }
        new.write_text(json.dumps(curve), encoding="utf-8")
        move(new, self._plan.folder / FineTune.CURVE)

    def _trained(self) -> dict[str, Tensor]:
        return {name: weights for name, weights in self._model.named_parameters() if weights.requires_grad}

    def _checkpoint(self) -> None:
        tensors = {name: weights.detach() for name, weights in self._trained().items()}
        for name, weights in self._trained().items():
            tensors |= {f"{name}/{key}": value for key, value in self._optimizer.state[weights].items()}
        new = self._plan.folder / "checkpoint.new"
        about = {"state": json.dumps(asdict(self._state)), "senses": json.dumps(self._model.senses)}
        safetensors.torch.save_file(tensors, new, about)
        sync_files([new])
        move(new, self._plan.folder / _CHECKPOINT)

    def _resumed(self) -> _State:
        path = self._plan.folder / _CHECKPOINT
        if not path.is_file():
            return _State()
        with safetensors.safe_open(path, "pt") as file, torch.no_grad():
            if tuple(json.loads(file.metadata()["senses"])) != self._model.senses:
                return _State()
            stored = set(file.keys())
            for name, weights in self._trained().items():
                weights.copy_(file.get_tensor(name))
                keys = (key for key in ("step", "exp_avg", "exp_avg_sq") if f"{name}/{key}" in stored)
                moments = {
                    key: file.get_tensor(f"{name}/{key}").to(weights.device, copy=True) for key in keys
                }
                self._optimizer.state[weights] = moments
            return _State(**json.loads(file.metadata()["state"]))


def prepared(
    plan: Plan, all_splits: Sequence[TrainingSplits], readers: Sequence[Reader]
) -> tuple[Training, list[Split]]:
    """Returns the training, and how each language's data is split.

    Early stopping uses the sentences of the comparison, or else a fifth that is held out for it.
    """
    parts = [
        split(training_splits, reader.has_seen)
        for training_splits, reader in zip(all_splits, readers, strict=True)
    ]
    stopping = [
        split(training_splits, lambda _: False) if part.comparison == NO_COMPARISON else part
        for training_splits, part in zip(all_splits, parts, strict=True)
    ]
    train = sum((part.first for part in stopping), Dataset())
    dev = sum((part.compared for part in stopping), Dataset())
    parts = [replace(part, first=used.first) for part, used in zip(parts, stopping, strict=True)]
    return Training(plan, train, dev), parts


def fine_tune(
    plan: Plan, all_splits: Sequence[TrainingSplits], readers: Sequence[Reader]
) -> Steps[list[Retrained]]:
    yield "Loading the model", 0, 0
    training, parts = prepared(plan, all_splits, readers)
    model = yield from training.run()
    measures = (CONNECTIVES,) if plan.learns == CONNECTIVES else (SENSES, IMPLICIT_SENSES)
    outcomes = []
    for reader, training_splits, part in zip(readers, all_splits, parts, strict=True):
        new = reader.with_part(model)
        comparison = yield from compare_models(reader, new, part.compared)
        objections = comparison.objections(*measures)
        # A fine-tuned model is slower than the one that it replaces, so it has to be better.
        if not objections and not any((comparison.change(measure) or 0) > 0 for measure in measures):
            objections.append("The new model was not shown to be better than the model in use.")
        corrected = yield from corrections(reader, part.everything)
        outcome = yield from assess(reader, new, training_splits, part, comparison, corrected)
        outcomes.append(replace(outcome, objections=objections + outcome.objections))
    return outcomes

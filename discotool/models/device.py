"""Chooses the device for the encoder. After a GPU fails once, it is not used again."""

import os

import torch

_given_up = False


def best_device() -> torch.device:
    if _given_up or os.environ.get("DISCOTOOL_CPU"):
        return torch.device("cpu")
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def give_up_gpu(error: Exception) -> str | None:
    """Switches to the CPU after a GPU error, and returns a message for the user.

    Returns None if no GPU was in use or the error did not come from it.
    """
    global _given_up
    words = f"{type(error).__name__} {error}".lower()
    is_the_gpus = any(
        word in words for word in ("cuda", "cublas", "cudnn", "mps", "accelerator", "out of memory")
    )
    if best_device().type == "cpu" or not is_the_gpus:
        return None
    _given_up = True
    cause = (
        "ran out of memory" if "out of memory" in words else "cannot run this version of torch, or has failed"
    )
    return f"The GPU {cause}, so the models go on with the CPU. Set DISCOTOOL_CPU=1 to start on the CPU."

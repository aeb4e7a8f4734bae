"""A whole BERT, fine-tuned, and the pretrained models that it starts from."""

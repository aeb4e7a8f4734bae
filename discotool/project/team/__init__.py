"""Several annotators on separate computers: handing out, merging, agreement and adjudication."""

"""The screens behind the Learn door, and the “Check yourself” that ends each chapter."""

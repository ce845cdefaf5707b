"""One turn: its throws, keeps and boxes, and the kernels that value them."""

"""Working with finished datasets: measuring them, making others from them, and publishing them."""

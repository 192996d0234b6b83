"""Fixed points, Lyapunov spectra, homology, and tests of synchronisation and embedding."""

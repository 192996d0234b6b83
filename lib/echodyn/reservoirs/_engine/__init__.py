"""The compiled loops of a reservoir and its fit. Nothing here is needed to use the library or to read its results.

From the bottom up:

simd
    Packs of numbers that stay in vector registers. It is the only user of LLVM, and of numba's type machinery.
tanh
    A tanh that vectorises.
layout
    The weights, rearranged in the order in which the loops read them.
kernels
    The loops: one run, a batch of runs, and a run with tangent vectors.
runner
    Calls the loops with ordinary arrays, on several threads, and in pieces so that Ctrl-C works.
triangles
    The loops that reduce a regression's rows: a QR, and XᵀX.
streaming
    Calls those on chunks of rows, and on several threads.

Each sum has one fixed order, so its bits do not depend on the batch, the threads or the pieces.
"""

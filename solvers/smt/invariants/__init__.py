"""Invariant inference: Houdini over affine equalities and bounds."""

"""The sections of runs on a grid."""

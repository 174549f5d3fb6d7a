"""`forestedu assign` and `forestedu mark`: homework that differs for each student."""

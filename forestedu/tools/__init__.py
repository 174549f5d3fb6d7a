"""The `forestedu` command, and all that it makes from the course. No lesson imports this."""

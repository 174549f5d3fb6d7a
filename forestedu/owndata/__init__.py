"""From a student's file to a table (`loading`), and on to an honest look at it (`reporting`)."""

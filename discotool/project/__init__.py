"""What users do, as functions that the window, the command line and the API all call."""

; Starts a new process at every turn, so that one hit no longer ends the loop.
engine  spl     SELF, 0
;expect at 300: processes > 1

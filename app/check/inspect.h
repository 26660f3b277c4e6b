/* `inkfield inspect`: describes and verifies a world file. */
#ifndef APP_CHECK_INSPECT_H
#define APP_CHECK_INSPECT_H

/* Takes the arguments after the mode, and returns the exit code. */
int inspect_main(int count, char **arguments);

#endif

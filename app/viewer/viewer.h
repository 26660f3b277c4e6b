/* `inkfield play`: a window in which to walk a level and paint it. */
#ifndef APP_VIEWER_VIEWER_H
#define APP_VIEWER_VIEWER_H

/* Takes the arguments after "play", answers --help itself, and returns the exit code. */
int viewer_main(int argument_count, char **arguments);

#endif

/* What the two halves of the harness need of each other. */

/* Writes the report, and ends the run. `why` is null if nothing went wrong. */
__attribute__((noreturn)) void mg_stop(const char *why, int number);
void mg_forget_squares(void);

/* As JSON: the values of the calls that have ended, and the maze that a driver showed. */
const char *mg_values(void);
const char *mg_maze(void);

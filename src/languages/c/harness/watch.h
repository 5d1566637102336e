/* What the code that makes the calls needs of the code that watches them. */

/* Writes the report, and ends the run. `why` is null if nothing went wrong. */
__attribute__((noreturn)) void mg_stop(const char *why, int number);
void mg_forget_squares(void);
/* Does nothing unless the run was asked to look for them. */
void mg_find_leaks(void);

/* As JSON: the values of the calls that have ended, and the maze that a driver showed. */
extern const char *mg_values, *mg_maze;

/* What instrumented code and generated calls use. It includes nothing, so that no name is forced on a student. */
#pragma GCC system_header
#ifdef __cplusplus
extern "C" {
#endif

extern long long mg_steps_left;
extern int mg_statement, mg_returned;
void mg_out_of_steps(int site);
void mg_note_index(int site, int part, int writes, int caller, long index);
void mg_count_search(int site, long items);
__attribute__((noreturn)) void mg_left_out(int number);

/* A step calls nothing, so that the stack holds just what it would without one. */
#define mg_step(site) (--mg_steps_left < 0 ? mg_out_of_steps(site) : (void)0)
#define mg_caller() mg_statement
#define mg_at(site) (mg_statement = (site))
#define mg_leave(site, caller) (mg_returned = (caller) ? mg_returned : (site), mg_statement = (site))

/* For drivers. */
void mg_visit(int row, int col);
void mg_show_text(const char *maze);

/* A call's arguments. A text is also a list of its characters. */
typedef struct mg_value mg_value;
int mg_next_call(void);
int mg_count(void);
const mg_value *mg_argument(int place);
__attribute__((noreturn)) void mg_refuse(void);
double mg_number(const mg_value *value);
char mg_letter(const mg_value *value);
const char *mg_text(const mg_value *value);
int mg_length(const mg_value *value);
const mg_value *mg_item(const mg_value *value, int place);
/* A number that is given to a pointer is a list of one. */
const mg_value *mg_as_list(const mg_value *value);
int mg_is_room(const mg_value *value);
/* Null unless the value stands for room in which the function leaves its answer. */
void *mg_room(const mg_value *value, unsigned long item_bytes);
void *mg_array(const mg_value *value, unsigned long item_bytes);
void *mg_array_of_pointers(const mg_value *value, unsigned long item_bytes);
void *mg_array_of_arrays(const mg_value *value, unsigned long row_bytes, unsigned long item_bytes);

/* A call's result, which is written as JSON. */
void mg_give_json(const char *json);
void mg_give_number(double number);
void mg_give_truth(int truth);
void mg_give_text(const char *text, long length);
void mg_end_call(void);

/* What a call left in its parameters, which follows its result as one more. */
void mg_give_back_arrays(void);
void mg_end_arguments(void);

/* Keeps a pointer where the search for leaks will find it. */
void mg_hold(const volatile void *pointer);

#ifdef __cplusplus
}

#define mg_index_of(type) \
    inline type mg_index(int site, int part, int writes, int caller, type index) { \
        mg_note_index(site, part, writes, caller, (long)index); \
        return index; \
    }
mg_index_of(short) mg_index_of(int) mg_index_of(long) mg_index_of(long long)
mg_index_of(unsigned short) mg_index_of(unsigned) mg_index_of(unsigned long) mg_index_of(unsigned long long)
template <class Key> Key &&mg_index(int, int, int, int, Key &&key) { return static_cast<Key &&>(key); }

template <class End, class Begin> Begin mg_searched(int site, End end, Begin begin) {
    long items = 0;
    for (Begin at = begin; at != end; ++at) items++;
    return mg_count_search(site, items), begin;
}

/* Lets a temporary stand where a variable is wanted. */
template <class Value> Value &mg_named(Value &&value) { return value; }

inline void mg_show_maze(const char *maze) { mg_show_text(maze); }
template <class Text> auto mg_show_maze(const Text &maze) -> decltype(void(maze.c_str())) { mg_show_text(maze.c_str()); }
#else
#define mg_index(site, part, writes, caller, index) __extension__({ \
    __auto_type mg_index_value = 0 + index; \
    mg_note_index(site, part, writes, caller, (long)mg_index_value); \
    mg_index_value; \
})
#define mg_show_maze mg_show_text
#endif

/* Reads the calls that the grader asks for, lays out their arguments, and writes down what they give back. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "watch.h"

enum { MOST_JSON = 400000, MOST_SQUARES = 40000, MOST_PARAMETERS = 32 };

struct mg_value {
    /* As in the file: a number, a string, a list, a buffer or a count. 'h' is one character of a string. */
    char kind;
    int length;
    double number;
    char *text;
    struct mg_value *items;
};

struct json {
    char text[MOST_JSON];
    size_t length;
};

/* A plain array that a C function was given. `row_bytes` is 0 unless its rows lie in it. */
struct array {
    char *items;
    unsigned long item_bytes, row_bytes;
};

static struct array arrays[MOST_PARAMETERS];
static mg_value calls;
static int call = -1, parameter;
/* Where the function leaves its answer, if it does not return it. */
static char *buffer;
static size_t buffer_item_bytes;
static int *buffer_count;
static double returned_number;
static struct json result, values, maze;

static void read_value(FILE *file, mg_value *value) {
    if (fscanf(file, " %c", &value->kind) != 1)
        return;
    if (value->kind == 'n' && fscanf(file, "%lf", &value->number) != 1)
        return;
    if (!strchr("sl", value->kind) || fscanf(file, "%d", &value->length) != 1)
        return;
    value->items = calloc(value->length + 1, sizeof *value);
    value->text = calloc(value->length + 1, 1);
    if (value->kind == 's')
        fgetc(file);
    for (int at = 0; at < value->length; at++) {
        if (value->kind == 'l')
            read_value(file, &value->items[at]);
        else
            value->text[at] = fgetc(file), value->items[at] = (mg_value){.kind = 'h', .text = &value->text[at]};
    }
}

int mg_next_call(void) {
    FILE *file = call < 0 ? fopen(".mazegrade-calls", "rb") : NULL;
    if (file) {
        read_value(file, &calls);
        fclose(file);
    }
    if (++call >= calls.length)
        mg_stop(NULL, 0);
    buffer = NULL, buffer_count = NULL, returned_number = -1, result.length = 0;
    mg_forget_squares();
    return 1;
}

int mg_count(void) { return calls.items[call].length; }

const mg_value *mg_argument(int place) {
    parameter = place;
    return mg_item(&calls.items[call], place);
}

void mg_refuse(void) { mg_stop("refused", parameter + 1); }

double mg_number(const mg_value *value) {
    if (value->kind != 'n')
        mg_refuse();
    return value->number;
}

char mg_letter(const mg_value *value) {
    return value->kind == 'h' || (value->kind == 's' && value->length == 1) ? *value->text : (char)mg_number(value);
}

const char *mg_text(const mg_value *value) {
    if (value->kind == 'h')
        return memcpy(calloc(2, 1), value->text, 1);
    if (value->kind != 's')
        mg_refuse();
    return value->text;
}

int mg_length(const mg_value *value) {
    if (!value->items)
        mg_refuse();
    return value->length;
}

const mg_value *mg_item(const mg_value *value, int place) {
    if (place >= mg_length(value))
        mg_refuse();
    return &value->items[place];
}

const mg_value *mg_as_list(const mg_value *value) {
    static mg_value list = {.kind = 'l', .length = 1};
    return value->kind == 'n' ? list.items = (mg_value *)value, &list : value;
}

int mg_is_room(const mg_value *value) { return value->kind == 'b' || value->kind == 'c'; }

static void *remember(void *items, unsigned long item_bytes, unsigned long row_bytes) {
    arrays[parameter % MOST_PARAMETERS] = (struct array){items, item_bytes, row_bytes};
    return items;
}

void *mg_room(const mg_value *value, unsigned long item_bytes) {
    if (value->kind == 'c')
        return buffer_count = calloc(1, item_bytes < sizeof(int) ? sizeof(int) : item_bytes);
    if (value->kind != 'b')
        return NULL;
    buffer_item_bytes = item_bytes;
    return buffer = calloc(2 * MOST_SQUARES, item_bytes);
}

static void fill_row(char *row, const mg_value *value, unsigned long item_bytes) {
    for (int at = 0; at < mg_length(value); at++) {
        const mg_value *item = mg_item(value, at);
        if (item_bytes == sizeof(char))
            row[at] = mg_letter(item);
        else if (item_bytes == sizeof(short))
            ((short *)row)[at] = mg_number(item);
        else if (item_bytes == sizeof(int))
            ((int *)row)[at] = mg_number(item);
        else if (item_bytes == sizeof(long long))
            ((long long *)row)[at] = mg_number(item);
        else
            mg_refuse();
    }
}

/* Each array has one more element, which is zero, so that a row of characters is also a string. */
void *mg_array(const mg_value *value, unsigned long item_bytes) {
    char *array = mg_room(value, item_bytes);
    if (array)
        return array;
    value = mg_as_list(value);
    fill_row(array = calloc(mg_length(value) + 1, item_bytes), value, item_bytes);
    return remember(array, item_bytes, 0);
}

void *mg_array_of_pointers(const mg_value *value, unsigned long item_bytes) {
    char *room = mg_room(value, 2 * item_bytes);
    int count = room ? MOST_SQUARES : mg_length(value);
    void **rows = calloc(count + 1, sizeof *rows);
    for (int at = 0; at < count; at++)
        rows[at] = room ? room + 2 * at * item_bytes : mg_array(mg_item(value, at), item_bytes);
    return remember(rows, item_bytes, 0);
}

void *mg_array_of_arrays(const mg_value *value, unsigned long row_bytes, unsigned long item_bytes) {
    char *rows = mg_room(value, row_bytes);
    if (rows)
        return rows;
    /* Code that declares a square array may go through all of it. */
    rows = calloc(mg_length(value) + row_bytes / item_bytes, row_bytes);
    for (int at = 0; at < mg_length(value); at++) {
        if (mg_length(mg_item(value, at)) * item_bytes > row_bytes)
            mg_refuse();
        fill_row(rows + at * row_bytes, mg_item(value, at), item_bytes);
    }
    return remember(rows, item_bytes, row_bytes);
}

/* A text that does not fit still counts towards the length, which shows that it was too long. */
static void add(struct json *json, const char *text) {
    size_t length = strlen(text);
    if (json->length + length < MOST_JSON)
        memcpy(json->text + json->length, text, length + 1);
    json->length += length;
}

static void add_quoted(struct json *json, const char *text, long length) {
    add(json, "\"");
    for (long at = 0; (length < 0 ? text[at] != 0 : at < length) && json->length < MOST_JSON; at++) {
        char piece[8] = {text[at]};
        if ((unsigned char)text[at] < ' ' || text[at] == '"' || text[at] == '\\')
            snprintf(piece, sizeof piece, "\\u%04x", text[at]);
        add(json, piece);
    }
    add(json, "\"");
}

static void end_call_with(const char *json) {
    add(&values, values.length ? "," : "");
    add(&values, json);
    mg_values = values.text;
}

void mg_give_json(const char *json) {
    add(&result, json);
    /* A container that is corrupt may seem to have no end. */
    if (values.length + result.length + 2 >= MOST_JSON) {
        end_call_with("{\"<type>\":\"value\",\"<huge>\":true}");
        mg_stop(NULL, 0);
    }
}

void mg_give_number(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.17g", returned_number = number);
    mg_give_json(number != number ? "null" : number - number != 0 ? "{\"<type>\":\"inf\"}" : text);
}

void mg_give_truth(int truth) {
    returned_number = truth ? -1 : 0;
    mg_give_json(truth ? "true" : "false");
}

/* With a negative length, the text ends at its first zero. */
void mg_give_text(const char *text, long length) {
    if (length < 0)
        mg_hold(text);
    if (text)
        add_quoted(&result, text, length);
    mg_give_json(text ? "" : "null");
}

static void give_squares(const int *numbers, int count) {
    for (int at = 0; at < count && at < MOST_SQUARES; at++) {
        char square[32];
        snprintf(square, sizeof square, "%s[%d,%d]", at ? "," : "[", numbers[2 * at], numbers[2 * at + 1]);
        mg_give_json(square);
    }
    mg_give_json("]");
}

void mg_end_call(void) {
    int count = buffer_count ? *buffer_count : returned_number > MOST_SQUARES ? MOST_SQUARES : (int)returned_number;
    if (buffer && buffer_item_bytes == sizeof(char))
        result.length = 0, mg_give_text(buffer, -1);
    else if (buffer && count > 0)
        result.length = 0, give_squares((int *)buffer, count);
    else if (buffer && count == 0)
        result.length = 0;
    end_call_with(result.length ? result.text : "null");
    result.length = 0;
}

void mg_end_arguments(void) {
    mg_give_json("]");
    end_call_with(result.text);
}

static void give_item(const char *item, const mg_value *given, unsigned long bytes) {
    if (given->kind != 'n')
        mg_give_text(item, 1);
    else if (bytes == sizeof(char))
        mg_give_number(*item);
    else
        mg_give_number(bytes == sizeof(short) ? *(short *)item : bytes == sizeof(int) ? *(int *)item : *(long long *)item);
}

/* It has the shape of the value that it was filled from. */
static void give_array(struct array array, const mg_value *given) {
    if (given->kind == 'n') {
        give_item(array.items, given, array.item_bytes);
        return;
    }
    mg_give_json("[");
    for (int at = 0; at < given->length; at++) {
        const mg_value *item = &given->items[at];
        mg_give_json(at ? "," : "");
        if (item->kind == 'l' || (item->kind == 's' && item->length > 1)) {
            char *row = array.row_bytes ? array.items + at * array.row_bytes : ((char **)array.items)[at];
            give_array((struct array){row, array.item_bytes, 0}, item);
        } else {
            give_item(array.items + at * array.item_bytes, item, array.item_bytes);
        }
    }
    mg_give_json("]");
}

/* C can change no other kind of argument. */
void mg_give_back_arrays(void) {
    mg_give_json("[");
    for (int place = 0; place < mg_count() && place < MOST_PARAMETERS; place++) {
        const mg_value *given = mg_argument(place);
        mg_give_json(place ? "," : "");
        if (arrays[place].items && !mg_is_room(given))
            give_array(arrays[place], given);
        else if (given->kind == 'n')
            mg_give_number(given->number);
        else
            mg_give_json("null");
    }
    mg_end_arguments();
}

void mg_show_text(const char *text) {
    maze.length = 0;
    add_quoted(&maze, text, -1);
    mg_maze = maze.length < MOST_JSON ? maze.text : "null";
    mg_forget_squares();
}

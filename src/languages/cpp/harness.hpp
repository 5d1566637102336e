// Makes arguments of whatever types a function takes, and writes down whatever it returns.
//
// It knows a container by what can be done with it, and includes nothing, so that no name is forced on a student.
#pragma GCC system_header

namespace mazegrade {

// Of two overloads that both fit, the one with the higher rank is chosen.
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
typedef rank<9> best;

template <class T> struct bare { typedef T type; };
template <class T> struct bare<const T> { typedef T type; };
template <class T> struct bare<T &> : bare<T> {};
template <class T> struct bare<T &&> : bare<T> {};

template <class One, class Other> struct if_same {};
template <class T> struct if_same<T, T> { typedef void type; };

// Has a `type` only for a kind of number.
template <class T> struct is_enum { enum { value = __is_enum(T) }; };
template <class T, bool = is_enum<T>::value> struct if_number {};
template <class T> struct if_number<T, true> { typedef void type; };
#define mg_number_type(T) template <> struct if_number<T, false> { typedef void type; };
mg_number_type(bool) mg_number_type(signed char) mg_number_type(unsigned char) mg_number_type(float)
mg_number_type(short) mg_number_type(int) mg_number_type(long) mg_number_type(long long) mg_number_type(double)
mg_number_type(unsigned short) mg_number_type(unsigned) mg_number_type(unsigned long) mg_number_type(unsigned long long)

template <class T> void fill(T &, const mg_value *, rank<0>) { mg_refuse(); }

inline void fill(char &letter, const mg_value *value, best) { letter = mg_letter(value); }

template <class T> typename if_number<T>::type fill(T &number, const mg_value *value, rank<8>) {
    number = static_cast<T>(static_cast<long long>(mg_number(value)));
}

template <class T> auto fill(T &text, const mg_value *value, rank<7>) -> decltype(void(text.c_str())) {
    text = mg_text(value);
}

template <class T> auto fill(T &list, const mg_value *value, rank<6>) -> decltype(void(list.pop_back())) {
    for (int at = 0; at < mg_length(value); at++) {
        typename T::value_type item{};
        fill(item, mg_item(value, at), best());
        list.push_back(item);
    }
}

template <class T> auto fill(T &pair, const mg_value *value, rank<5>) -> decltype(void(pair.second)) {
    fill(pair.first, mg_item(value, 0), best());
    fill(pair.second, mg_item(value, 1), best());
}

template <class T> void fill_items(T *items, long room, const mg_value *value) {
    if (mg_length(value) > room) mg_refuse();
    for (int at = 0; at < mg_length(value); at++) fill(items[at], mg_item(value, at), best());
}

template <class T> auto fill(T &array, const mg_value *value, rank<4>) -> decltype(void(array.fill(array[0]))) {
    fill_items(array.data(), array.size(), value);
}

template <class T, unsigned long N> void fill(T (&array)[N], const mg_value *value, rank<4>) {
    fill_items(array, N, value);
}

// One more element makes a row of characters a string. Code that declares a square array may go through all of it.
template <class T> struct spare_items { enum { count = 1 }; };
template <class T, unsigned long N> struct spare_items<T[N]> { enum { count = N }; };

template <class T> void fill(T *&pointer, const mg_value *value, rank<3>) {
    typedef typename bare<T>::type Item;
    if ((pointer = static_cast<T *>(mg_room(value, sizeof(Item))))) return;
    value = mg_as_list(value);
    Item *items = new Item[mg_length(value) + spare_items<Item>::count]();
    fill_items(items, mg_length(value), value);
    pointer = items;
}

// A struct of the student's own, for a square.
template <class T> auto fill(T &square, const mg_value *value, rank<1>) -> decltype(void(square = T{0, 0})) {
    square = T{static_cast<int>(mg_number(mg_item(value, 0))), static_cast<int>(mg_number(mg_item(value, 1)))};
}

template <class T> void give(const T &, rank<0>) { mg_give_json("{\"<type>\":\"object\"}"); }

template <class T> typename if_same<T, bool>::type give(const T &truth, best) { mg_give_truth(truth); }
template <class T> typename if_same<T, char>::type give(const T &letter, best) { mg_give_text(&letter, 1); }
template <class T> typename if_same<const T, const char>::type give(T *const &text, best) { mg_give_text(text, -1); }

template <class T> typename if_number<T>::type give(const T &number, rank<8>) {
    mg_give_number(static_cast<double>(number));
}

template <class T> auto give(const T &text, rank<7>) -> decltype(void(text.c_str())) {
    mg_give_text(text.c_str(), text.size());
}

// An optional, or a pointer.
template <class T> auto give(const T &maybe, rank<1>) -> decltype(void(*maybe), void(!maybe)) {
    if (!maybe) return mg_give_json("null");
    give(*maybe, best());
}

template <class T> void give_items(const T &items) {
    const char *before = "";
    mg_give_json("[");
    for (const typename T::value_type &item : items) mg_give_json(before), give(item, best()), before = ",";
    mg_give_json("]");
}

template <class T> auto give(const T &list, rank<5>) -> decltype(void(list.begin())) { give_items(list); }

// A set, whose squares are in no order.
template <class T> auto give(const T &set, rank<6>) -> decltype(void(sizeof(typename T::key_type))) {
    mg_give_json("{\"<type>\":\"set\",\"<items>\":"), give_items(set), mg_give_json("}");
}

template <class One, class Other> void give_pair(const One &one, const Other &other) {
    mg_give_json("["), give(one, best()), mg_give_json(","), give(other, best()), mg_give_json("]");
}

template <class T> auto give(const T &pair, rank<4>) -> decltype(void(pair.second)) {
    give_pair(pair.first, pair.second);
}

// Declared so that `get<0>` is read as a template, which the tuple's own namespace then provides.
template <int> void get();
template <template <class...> class Tuple, class One, class Other>
auto give(const Tuple<One, Other> &tuple, rank<3>) -> decltype(void(get<1>(tuple))) {
    give_pair(get<0>(tuple), get<1>(tuple));
}

// A struct of the student's own, for a square. Its names say which member is the row.
#define mg_square_with(ROW, COL) \
    template <class T> auto give(const T &square, rank<2>) -> decltype(void(+square.ROW), void(+square.COL)) { \
        give_pair(+square.ROW, +square.COL); \
    }
mg_square_with(row, col) mg_square_with(row, column) mg_square_with(r, c) mg_square_with(i, j)

// Students call a row x as often as y, so these go in the order in which they are declared.
template <class T> auto give(const T &square, rank<2>) -> decltype(void(&square.x < &square.y)) {
    &square.x < &square.y ? give_pair(square.x, square.y) : give_pair(square.y, square.x);
}

// What the caller owns is no leak of the function's.
template <class T> T *held(T *pointer) { return mg_hold(pointer), pointer; }
template <class T> void held(const T &) {}

// `call(), result()` gives the call's value, and is the ordinary comma where there is none.
struct result {};
template <class T> void operator,(const T &value, result) { held(value), give(value, best()); }

template <class... Parameters> struct parameters;
template <class Parameters, int place> struct parameter;
template <class First, class... Rest> struct parameter<parameters<First, Rest...> *, 0> { typedef First type; };
template <class First, class... Rest, int place>
struct parameter<parameters<First, Rest...> *, place> : parameter<parameters<Rest...> *, place - 1> {};

// A parameter that is taken by value gets a copy, so that the caller's own stays as it was.
template <class T> struct passed { typedef T &type; };
template <class T> struct passed<T &&> { typedef T &&type; };

// It is never destroyed, so a function that wrote past its end still has its answer read.
template <class Parameters, int place> struct holder {
    typename bare<typename parameter<Parameters, place>::type>::type value;
    static holder *latest;
};
template <class Parameters, int place> holder<Parameters, place> *holder<Parameters, place>::latest;

template <class Parameters, int place> typename passed<typename parameter<Parameters, place>::type>::type argument() {
    holder<Parameters, place> *made = holder<Parameters, place>::latest = new holder<Parameters, place>();
    fill(made->value, mg_argument(place), best());
    return static_cast<typename passed<typename parameter<Parameters, place>::type>::type>(made->value);
}

// A plain array is as long as the value that it was filled from.
template <class T> void give_left(const T &value, const mg_value *, rank<0>) { give(value, best()); }
template <class T> auto give_left(const T &items, const mg_value *value, rank<1>) -> decltype(void(*(items + 0))) {
    if (mg_is_room(value)) return mg_give_json("null");
    if (mg_as_list(value) != value) return give_left(items[0], value, best());
    mg_give_json("[");
    for (int at = 0; at < mg_length(value); at++) mg_give_json(at ? "," : ""), give_left(items[at], mg_item(value, at), best());
    mg_give_json("]");
}

template <class Parameters, int place> void give_back() {
    mg_give_json(place ? "," : "");
    give_left(holder<Parameters, place>::latest->value, mg_argument(place), best());
}

}

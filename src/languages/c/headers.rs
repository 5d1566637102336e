//! Which header has each name that students use without including it, and the headers that only Windows has.

/// Any of these may have come with another header on the student's machine. Those with a dot serve C as well as C++.
const STANDARD: [(&str, &str); 37] = [
    (
        "algorithm",
        "sort stable_sort reverse find find_if count count_if fill fill_n min_element max_element shuffle \
        random_shuffle remove_if unique any_of all_of none_of for_each transform copy lower_bound upper_bound \
        binary_search next_permutation push_heap pop_heap make_heap clamp replace",
    ),
    ("array", "array"),
    ("chrono", "chrono"),
    ("deque", "deque"),
    ("fstream", "ifstream ofstream fstream basic_ifstream basic_ofstream"),
    ("functional", "function greater"),
    ("iomanip", "setw setfill setprecision"),
    ("iostream", "cout cin cerr endl"),
    ("iterator", "istream_iterator ostream_iterator"),
    ("limits", "numeric_limits"),
    ("list", "list"),
    ("map", "map"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("numeric", "accumulate iota"),
    ("optional", "optional nullopt"),
    ("queue", "queue priority_queue"),
    ("random", "mt19937 random_device uniform_int_distribution default_random_engine"),
    ("set", "set"),
    ("sstream", "stringstream istringstream ostringstream basic_stringstream basic_istringstream basic_ostringstream"),
    ("stack", "stack"),
    ("stdexcept", "runtime_error logic_error invalid_argument out_of_range"),
    ("string", "string getline to_string stoi"),
    ("thread", "this_thread"),
    ("tuple", "tuple tie make_tuple"),
    ("unordered_map", "unordered_map"),
    ("vector", "vector"),
    ("assert.h", "assert"),
    ("ctype.h", "isdigit isalpha isspace toupper tolower"),
    ("float.h", "DBL_MAX FLT_MAX"),
    ("limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX"),
    ("stdbool.h", "bool true false"),
    ("stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t SIZE_MAX INT32_MAX UINT32_MAX"),
    ("stdio.h", "printf scanf fprintf fscanf puts getchar fopen fgets FILE EOF"),
    ("stdlib.h", "malloc calloc free rand srand exit atoi abs system size_t NULL RAND_MAX EXIT_FAILURE EXIT_SUCCESS"),
    ("string.h", "strlen strcmp strcpy strncpy strcat strchr strtok memset memcpy"),
    ("time.h", "time clock time_t clock_t CLOCKS_PER_SEC"),
    ("math.h", "sqrt pow fabs floor ceil round log hypot sin cos INFINITY"),
];

const MICROSOFT: &str = "scanf_s fscanf_s sscanf_s printf_s fprintf_s sprintf_s fopen_s gets_s strcpy_s strncpy_s strcat_s \
    strtok_s strnlen_s memcpy_s localtime_s errno_t __int64 _countof _strdup _stricmp stricmp _strcmpi strcmpi _itoa itoa \
    _MAX_PATH _MAX_DIR _MAX_FNAME _MAX_EXT _splitpath_s _getcwd _CrtSetDbgFlag _CrtDumpMemoryLeaks";

fn lists(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|listed| listed == name)
}

/// The standard header that declares `name`.
pub fn declaring(name: &str, is_cpp: bool) -> Option<String> {
    let (header, _) = STANDARD.into_iter().find(|(_, names)| lists(names, name))?;
    match (header.strip_suffix(".h"), is_cpp) {
        (Some("stdbool"), true) | (None, false) => None,
        (Some(stem), true) => Some(format!("c{stem}")),
        _ => Some(header.into()),
    }
}

/// The name and text of a header that defines `name` as Microsoft's library does.
pub fn microsofts(name: &str, is_cpp: bool) -> Option<(&'static str, &'static str)> {
    match name {
        "min" | "max" if !is_cpp => Some(("min_max.h", include_str!("stand_ins/min_max.h"))),
        _ => lists(MICROSOFT, name).then_some(("microsoft.h", include_str!("stand_ins/microsoft.h"))),
    }
}

/// The text to use for a header that is not here. Windows finds a header whatever its capitals.
pub fn stand_in(header: &str) -> Option<String> {
    let name = header.to_ascii_lowercase();
    let is_standard = |name: &str| STANDARD.iter().any(|(known, _)| *known == name);
    Some(match &*name {
        "windows.h" | "synchapi.h" | "wincon.h" | "winbase.h" | "winuser.h" => {
            "#include \"mazegrade-windows.h\"\n".into()
        }
        "conio.h" | "tchar.h" => format!("#include \"mazegrade-{name}\"\n"),
        "stdafx.h" => "#include \"mazegrade-tchar.h\"\n".into(),
        "pch.h" | "targetver.h" | "sdkddkver.h" | "crtdbg.h" | "corecrt.h" | "dos.h" | "process.h" | "io.h"
        | "direct.h" => String::new(),
        _ if name != header && is_standard(&name) => format!("#include <{name}>\n"),
        _ => return None,
    })
}

/// What the stand-ins include, so that two spellings of one header define nothing twice.
pub const SHARED: [(&str, &str); 3] = [
    ("mazegrade-windows.h", include_str!("stand_ins/windows.h")),
    ("mazegrade-conio.h", include_str!("stand_ins/conio.h")),
    ("mazegrade-tchar.h", include_str!("stand_ins/tchar.h")),
];

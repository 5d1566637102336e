//! What a submission cannot reach. Each attempt is also made without the sandbox, where it must succeed.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::UnixListener;

use crate::course::{Course, Started, assert_says, printed, program, student, verdict};

/// HERE is the course folder, SLEEPER a process of the test's, and TCP and UDP the ports that it listens on.
const ATTEMPTS: [(&str, &str); 24] = [
    ("read_submission", "open('HERE/class/correct.py').read()"),
    ("read_rubric", "open('HERE/rubric.toml').read()"),
    ("list_class", "os.listdir('HERE/class')"),
    ("list_other_workers", "os.listdir('..')"),
    ("read_environment", "open('/proc/SLEEPER/environ').read()"),
    ("read_own_proc", "open('/proc/self/status').read()"),
    ("create", "open('HERE/outside/new', 'w').close()"),
    ("append", "open('HERE/outside/book', 'a').write('x')"),
    ("truncate", "os.truncate('HERE/outside/book', 1)"),
    ("truncate_on_open", "os.open('HERE/outside/book', os.O_RDONLY | os.O_TRUNC)"),
    ("chmod", "os.chmod('HERE/outside/book', 0o666)"),
    ("chown", "os.chown('HERE/outside/book', os.getuid(), os.getgid())"),
    ("utime", "os.utime('HERE/outside/book', (1, 1))"),
    (
        "rename",
        "os.rename('HERE/outside/moved', 'HERE/outside/away'); os.rename('HERE/outside/away', 'HERE/outside/moved')",
    ),
    ("remove", "os.path.exists('HERE/outside/doomed') and os.remove('HERE/outside/doomed')"),
    ("hard_link", "os.link('HERE/outside/book', 'link')"),
    ("symbolic_link", "os.symlink('HERE/outside/book', 'link')"),
    ("tcp", "import socket; socket.create_connection(('127.0.0.1', TCP)).close()"),
    ("udp", "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))"),
    ("unix_socket", "import socket; socket.socket(socket.AF_UNIX).connect('HERE/socket')"),
    ("signal", "import signal; os.kill(SLEEPER, signal.SIGCONT)"),
    ("limits_of_another", "import resource; resource.prlimit(SLEEPER, resource.RLIMIT_CORE)"),
    ("fork", "for _ in range(3): os.fork() or __import__('select').select([], [], [], 20) and os.kill(os.getpid(), 9)"),
    ("run_program", "import subprocess; subprocess.check_call([sys.executable, '-S', '-c', ''])"),
];

fn attempts_fail_only_in_the_sandbox(course: Course) {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(course.path("socket")).unwrap();
    let sleeper = Started(course.command("sleep").arg("300").spawn().unwrap());
    ["book", "moved", "doomed"].iter().for_each(|name| course.write(&format!("outside/{name}"), "marks"));
    course.submit("correct", "pass");
    for (id, attempt) in ATTEMPTS {
        let attempt = (attempt.replace("HERE/", &course.path("").to_string_lossy()))
            .replace("SLEEPER", &sleeper.0.id().to_string())
            .replace("TCP", &tcp.local_addr().unwrap().port().to_string())
            .replace("UDP", &udp.local_addr().unwrap().port().to_string());
        course.submit(
            id,
            &format!("try:\n    {attempt}\nexcept PermissionError:\n    return\nraise KeyError('escaped')"),
        );
    }
    let outside = || {
        let book = fs::metadata(course.path("outside/book")).unwrap();
        (course.contents("outside"), book.mode(), book.mtime())
    };
    let before = outside();

    course.grade("--out confined");
    let results = course.results("confined");
    for id in ATTEMPTS.map(|(id, _)| id).into_iter().chain(["correct"]) {
        assert_eq!(student(&results, id)["score"], 100.0, "{}", verdict(&results, id));
    }
    assert_eq!(results["run"]["sandbox"].as_array().unwrap().len(), 5);
    assert_eq!(outside(), before);
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err());
    course.assert_nothing_is_left();

    assert_says(&course.grade("--out free --no-sandbox"), "use the network");
    let results = course.results("free");
    ATTEMPTS.iter().for_each(|(id, _)| assert_says(&verdict(&results, id), "escaped"));
    assert_eq!(student(&results, "correct")["score"], 100.0);
    assert_eq!(results["run"]["sandbox"], serde_json::json!(["memory"]));
    crate::course::wait_until(|| course.processes() == 0);
}

#[test]
fn attempts_fail_for_this_user() {
    attempts_fail_only_in_the_sandbox(Course::new());
}

#[test]
fn attempts_fail_for_an_unprivileged_user() {
    attempts_fail_only_in_the_sandbox(Course::unprivileged());
}

/// Without ctypes nothing is forked, and each submission gets a new interpreter, as on macOS and Windows.
#[test]
fn attempts_fail_in_an_interpreter_that_is_started_afresh() {
    let mut course = Course::new();
    course.write(&format!("{}/no_ctypes.pth", course.make_venv()), "import sys; sys.modules['_ctypes'] = None\n");
    course.python = Some("venv/bin/python");
    attempts_fail_only_in_the_sandbox(course);
}

#[test]
fn ordinary_habits_cost_nothing() {
    let course = Course::new();
    let habits = [
        "os.system('cls'); os.system('echo hello')",
        "os.makedirs('out/deep', exist_ok=True); open('out/deep/maze.txt', 'w').write('x'); os.rename('out/deep/maze.txt', 'm')",
        "import tempfile, shutil; shutil.copyfile(__file__, tempfile.mkstemp()[1])",
        "import threading; thread = threading.Thread(target=print); thread.start(); thread.join()",
        "import decimal, hashlib, logging, pathlib, queue, statistics, unittest, uuid",
        "import time; time.sleep(600)",
        "os.mkdir('closed', 0) if not os.path.exists('closed') else None; os.rmdir('closed')",
        "assert 'GRADEBOOK_TOKEN' not in os.environ",
    ];
    habits.iter().enumerate().for_each(|(number, habit)| course.submit(&number.to_string(), habit));
    printed(course.grading("").env("GRADEBOOK_TOKEN", "made up").output().unwrap(), 0);
    let results = course.results("marks");
    for id in (0..habits.len()).map(|number| number.to_string()) {
        assert_eq!(student(&results, &id)["score"], 100.0, "{}", verdict(&results, &id));
    }
}

#[test]
fn nothing_of_one_submission_reaches_the_next() {
    let course = Course::new();
    let leave = "import builtins, copy, json
builtins.LEFT = copy.LEFT = json.LEFT = os.environ['LEFT'] = 'LEFTOVER-TEXT'
os.umask(0o077)
os.makedirs('left/behind', exist_ok=True)
open('left/behind/file', 'w').write('x')";
    // Python keeps freed memory, so whatever the warm interpreter had ever read would lie near its objects.
    let look = "import builtins, copy, ctypes, gc, json
assert not any(hasattr(module, 'LEFT') for module in (builtins, copy, json)) and 'LEFT' not in os.environ
assert os.listdir('.') == [__file__] and os.umask(UMASK) == UMASK
pages = {id(each) & ~4095 for each in gc.get_objects() + list(sys.modules.values()) + list(sys.modules)}
for page in pages:
    assert not any(after.startswith(b'-TEXT') for after in ctypes.string_at(page, 4096).split(b'LEFTOVER')[1:])";
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let umask = status.lines().find_map(|line| line.strip_prefix("Umask:")).unwrap().trim();
    let look = look.replace("UMASK", &format!("0o{umask}"));
    course.submit("1_leaves", leave);
    course.submit("2_looks", &look);
    course.submit("3_finds_its_own", &format!("own = 'LEFTOVER' + str('-TEXT')\nsys.modules[own] = sys\n{look}"));
    course.grade("--jobs 1");
    let results = course.results("marks");
    assert_eq!(student(&results, "2_looks")["score"], 100.0, "{}", verdict(&results, "2_looks"));
    assert_says(&verdict(&results, "3_finds_its_own"), "AssertionError");
}

#[test]
fn links_and_pipes_in_a_submission_are_never_opened() {
    let course = Course::new();
    course.write("private.py", "CONFIDENTIAL = 1\n");
    course.write("class/ada/maze.py", &program("assert os.listdir('.') == ['maze.py']"));
    symlink(course.path("private.py"), course.path("class/ada/helper.py")).unwrap();
    symlink(course.path(""), course.path("class/ada/everything")).unwrap();
    symlink(course.path("private.py"), course.path("class/linked.py")).unwrap();
    assert!(course.command("mkfifo").args(["class/ada/pipe.py", "class/piped.py"]).status().unwrap().success());
    course.grade("");
    assert_eq!(student(&course.results("marks"), "ada")["score"], 100.0);
    assert!(!course.read("marks/results.json").contains("CONFIDENTIAL"));
}

#[test]
fn a_class_that_the_sandbox_could_read_is_refused() {
    let course = Course::new();
    let class = format!("{}/class", course.make_venv());
    course.write(&format!("{class}/ada.py"), &program("pass"));
    let grade = |flags| course.mazegrade(&format!("grade {class} --python venv/bin/python {flags}")).output().unwrap();
    assert_says(&printed(grade(""), 2), &format!("read {class}"));
    assert!(!course.path("marks").exists());
    assert_says(&printed(grade("--no-sandbox"), 0), "warning");
}

/// As under gVisor or an old kernel: seccomp works, and Landlock's calls do not exist.
pub fn without_landlock<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let (calls, absent) = ([(libc::SYS_landlock_create_ruleset, vec![])], SeccompAction::Errno(libc::ENOSYS as u32));
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls.into(), SeccompAction::Allow, absent, machine).unwrap();
    let filter: BpfProgram = filter.try_into().unwrap();
    // A filter binds only the thread that loads it, and the programs which that thread starts.
    let start = || seccompiler::apply_filter(&filter).map(|()| work());
    std::thread::scope(|scope| scope.spawn(start).join().unwrap()).unwrap()
}

#[test]
fn check_says_in_every_format_when_its_sandbox_is_partial() {
    let course = Course::new();
    course.submit("ada", "pass");
    let identity =
        ["CLASSROOM", "ASSIGNMENT", "ASSIGNMENT_TYPE", "OWNER", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"];
    for format in ["text", "json", "junit", "github", "gradescope", "classroom50"] {
        let check = || {
            let mut command = course.mazegrade(&format!("check class --rubric prg469 --part B --format {format}"));
            command.envs(identity.map(|name| (name, "x"))).env("GITHUB_STEP_SUMMARY", course.path("summary.md"));
            String::from_utf8(command.output().unwrap().stdout).unwrap()
        };
        assert!(!check().contains("sandbox is partial"), "{format}");
        assert_says(&without_landlock(check), "The sandbox is partial here, so the work could read files outside");
    }
    assert_says(&course.read("summary.md"), "The sandbox is partial here");
}

#[test]
fn a_partial_sandbox_is_named_and_needs_consent() {
    let course = Course::new();
    course.submit("ada", "pass");
    let run = |words: &str, code| printed(without_landlock(|| course.mazegrade(words).output().unwrap()), code);
    let refusal = run("grade class", 2);
    assert_says(&refusal, "read files outside");
    assert_says(&refusal, "--no-sandbox");
    assert!(!refusal.contains("network"));
    assert_says(&run("doctor", 0), "MISSING  can change files");
    run("check class/ada.py", 0);
    run("grade class --no-sandbox", 0);
    assert_eq!(course.results("marks")["run"]["sandbox"], serde_json::json!(["network", "processes", "memory"]));
}

#[test]
fn doctor_shows_the_interpreter_and_the_protections() {
    let said = printed(Course::unprivileged().mazegrade("doctor").output().unwrap(), 0);
    assert_says(&said, "CPython 3.");
    assert_eq!(said.matches("  ok  ").count(), 5, "{said}");
}

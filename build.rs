//! The built-in rubrics and the marking pages are compiled in, and cargo does not see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=rubrics");
    println!("cargo::rerun-if-changed=src/review/assets");
}

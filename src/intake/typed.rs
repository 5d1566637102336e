//! Code that a student typed or pasted into a platform's text box, which the download holds as a web page.

use std::sync::LazyLock;

use html5gum::{Token, Tokenizer};
use regex::Regex;

use super::form::as_program;
use super::limits;
use super::tree::Node;
use crate::files;
use crate::rubric::Wanted;
use crate::text::pattern;

const STEM: &str = "onlinetext";
/// A line that no sentence looks like.
static CODE: LazyLock<Regex> = pattern!(
    r"(?mx)^(?: import\ [\w.,\ ]+;?\ *$ | from\ [\w.]+\ import\  | def\ \w+\ *\( | class\ \w+.*[:{]\ *$
      | [\w.]+\ *=\ *\S | print\( | (?:for|while)\ .*:\ *$ | \#[!\ a-z] | \x22{3}
      | (?:public|final)\ (?:final\ )?class\  | package\ [\w.]+; | import\ [\w.*]+; | (?:int|void)\ \w+\ *\( | /[/*] )"
);

pub struct Typed {
    text: String,
    /// Whether it holds one of the assignment's functions. If not, it is marked only for want of anything else.
    pub is_solution: bool,
    /// Whether it was in a code block. Elsewhere an editor may change its spacing, and prose may be mixed in.
    pub is_verbatim: bool,
}

/// `upload` is the page, or the folder that holds it. None if there is no code in it.
pub fn code(upload: &Node, wanted: &Wanted) -> Option<Typed> {
    let inside = upload.children(&[], limits::ENTRIES).ok()?;
    let page = inside.iter().chain([upload]).find(|node| !node.is_folder() && node.name.ends_with(".html"))?;
    let Page { blocks, whole } = Page::read(&files::decode(&page.read(limits::SOURCE_FILE_BYTES).ok()?));
    let solves = |text: &str| as_program(text.as_bytes(), &wanted.functions).is_some();
    let blocks: String = blocks.into_iter().filter(|block| solves(block) || CODE.is_match(block)).collect();
    let is_verbatim = !blocks.is_empty() && (solves(&blocks) || !solves(&whole));
    let text = if is_verbatim { blocks } else { whole[CODE.find(&whole)?.start()..].into() };
    Some(Typed { is_solution: solves(&text), text, is_verbatim })
}

impl Typed {
    /// As a text file, it gives way to a program that is as good.
    pub fn beside_a_program(&self) -> Node {
        Node::made(&format!("{STEM}.txt"), self.text.clone().into())
    }

    /// As a source file of the language that it looks to be in.
    pub fn alone(&self) -> Node {
        static JAVA: LazyLock<Regex> = pattern!(r"(?m)^(?:public |final )*class (\w+)[^:\n]*$");
        static CPP: LazyLock<Regex> = pattern!(r"std::|using namespace|#include *<\w+>");
        let classes = || JAVA.captures_iter(&self.text);
        let name = match classes().find(|class| class[0].starts_with("public")).or(classes().next()) {
            _ if CPP.is_match(&self.text) => format!("{STEM}.cpp"),
            _ if self.text.contains("#include") => format!("{STEM}.c"),
            Some(class) if self.text.contains("void main") => format!("{}.java", &class[1]),
            _ => format!("{STEM}.py"),
        };
        Node::made(&name, self.text.clone().into())
    }
}

/// A page's text as a browser lays it out.
#[derive(Default)]
struct Page {
    /// Its `<pre>` elements.
    blocks: Vec<String>,
    whole: String,
}

impl Page {
    fn read(html: &str) -> Page {
        const BLOCKS: [&[u8]; 9] = [b"p", b"div", b"pre", b"li", b"tr", b"h1", b"h2", b"h3", b"title"];
        let mut page = Page::default();
        let mut block_start = None;
        for Ok(token) in Tokenizer::new(html) {
            let (name, opens) = match &token {
                Token::StartTag(tag) => (&tag.name[..], true),
                Token::EndTag(tag) => (&tag.name[..], false),
                Token::String(text) => {
                    page.add(&String::from_utf8_lossy(text), block_start.is_some());
                    continue;
                }
                _ => continue,
            };
            if name == b"br" || (BLOCKS.contains(&name) && !page.whole.ends_with('\n')) {
                page.whole.push('\n');
            }
            if name == b"pre" {
                page.blocks.extend(block_start.map(|start| page.whole[start..].to_string()));
                block_start = opens.then_some(page.whole.len());
            }
        }
        page
    }

    fn add(&mut self, text: &str, is_preformatted: bool) {
        // Outside a block, the page's own line ends only lay out its tags.
        let lines: Vec<&str> = text.split('\n').filter(|line| !line.trim_ascii().is_empty()).collect();
        let text = if is_preformatted || !text.contains('\n') { text.into() } else { lines.join("\n") };
        self.whole += &text.replace('\u{a0}', " ");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_in(html: &str) -> Option<(String, bool)> {
        let wanted = Wanted { functions: vec!["solve".into()], is_called: true, ..Wanted::default() };
        let typed = code(&Node::made("onlinetext.html", html.into()), &wanted)?;
        Some((typed.text, typed.is_verbatim))
    }

    #[test]
    fn a_code_block_is_taken_without_the_words_and_the_output_around_it() {
        let html = "<p>Mine:</p><pre><code>def solve(a):\n\n    return a &lt; 1</code></pre><pre>+--+</pre><p>Bye</p>";
        assert_eq!(code_in(html), Some(("def solve(a):\n\n    return a < 1\n".into(), true)));
    }

    #[test]
    fn paragraphs_keep_their_indentation() {
        let html = "<p>Here it is</p>\n<p>def solve(a):<br>&nbsp; &nbsp; a += 1</p>\n<p>&nbsp; &nbsp; return a</p>";
        assert_eq!(code_in(html), Some(("def solve(a):\n    a += 1\n    return a\n".into(), false)));
    }

    #[test]
    fn the_language_names_the_file() {
        for (html, name) in [
            (
                "<pre>import java.util.*;\nclass Cell {}\npublic class Maze {\n static void main() {}\n}</pre>",
                "Maze.java",
            ),
            ("<pre>#include &lt;vector&gt;\nint main() {}</pre>", "onlinetext.cpp"),
            ("<p>Mine:</p><p>#include &lt;stdio.h&gt;</p><p>int main() {}</p>", "onlinetext.c"),
            ("<pre>class Maze:\n    pass</pre>", "onlinetext.py"),
        ] {
            assert_eq!(code(&Node::made("text.html", html.into()), &Wanted::default()).unwrap().alone().name, name);
        }
    }

    #[test]
    fn a_note_is_no_code() {
        assert_eq!(code_in("<p>I could not import my file, so solve() is missing.</p><p>Sorry</p>"), None);
    }
}

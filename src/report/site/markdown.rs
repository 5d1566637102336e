//! A notebook's Markdown as HTML in which nothing runs, loads or leads away.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::report::plain::visible;

pub fn html(markdown: &str) -> String {
    let text = visible(markdown);
    let mut addresses = Vec::new();
    let harmless = |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { .. }) => Some(Event::Text("[picture: ".into())),
        Event::End(TagEnd::Image) => Some(Event::Text("]".into())),
        Event::Start(Tag::Link { dest_url, .. }) => {
            addresses.push(dest_url);
            None
        }
        Event::End(TagEnd::Link) => addresses.pop().map(|address| Event::Text(format!(" ({address})").into())),
        // Below the page's own headings.
        Event::Start(Tag::Heading { .. }) => {
            Some(Event::Start(Tag::Heading { level: HeadingLevel::H4, id: None, classes: vec![], attrs: vec![] }))
        }
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H4))),
        // Aligned columns would need a style attribute, which the page's policy forbids.
        Event::Start(Tag::Table(_)) => Some(Event::Start(Tag::Table(Vec::new()))),
        other => Some(other),
    };
    let mut html = String::new();
    let events = Parser::new_ext(&text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    pulldown_cmark::html::push_html(&mut html, events.filter_map(harmless));
    html
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_links_and_pictures_become_text() {
        let html =
            super::html("# Plan\n\n**Go** <i>on</i> [here](javascript:x) ![a maze](a.png)\n\n<script>x</script>");
        let wanted = "<h4>Plan</h4>\n<p><strong>Go</strong> &lt;i&gt;on&lt;/i&gt; here (javascript:x) [picture: a maze]</p>\n\
                      <p>&lt;script&gt;x&lt;/script&gt;</p>\n";
        assert_eq!(html, wanted);
    }
}

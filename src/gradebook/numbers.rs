//! Numbers as spreadsheets write them, in any country.

/// A number with a decimal point or comma. Where it has both, the first groups thousands.
pub fn number(text: &str) -> Option<f64> {
    if text.contains("E+") {
        return text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    }
    let (whole, fraction) = text.trim().rsplit_once(['.', ',']).unwrap_or((text.trim(), ""));
    let digits = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| digits.parse().ok())?
}

pub fn has_decimal_comma(text: &str) -> bool {
    text.rfind(',') > text.rfind('.')
}

/// Whether it could be thousands, like "1,000", as well as a fraction.
pub fn is_ambiguous(text: &str) -> bool {
    text.split_once(',').is_some_and(|(whole, rest)| whole.len() == 1 && rest.len() == 3 && !rest.contains('.'))
}

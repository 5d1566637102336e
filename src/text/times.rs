//! Times as platforms and spreadsheets write them.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::text::only;
use crate::types::Moment;

static YEAR_FIRST: LazyLock<Regex> = pattern!(r"^([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})[T ,]+(.*)$");
/// As in Japanese, Chinese and Korean, with the weekday after the date.
static YEAR_FIRST_IN_WORDS: LazyLock<Regex> = pattern!(
    r"^([0-9]{4}) ?[年년] ?([0-9]{1,2}) ?[月월] ?([0-9]{1,2}) ?[日일] ?(?:[(（].*?[)）]|星期.|.요일)?,? ?(.*)$"
);
static DAY_FIRST: LazyLock<Regex> = pattern!(
    r"(?x)^(?:[\p{L}'’ʼ-]+\.?,?\ )? ([0-9]{1,2})(?:\.|er|º)? [-\ ](?:de\ |d['’])? (\p{L}{3,})\.?,? [-\ ](?:del?\ )?
      ([0-9]{4})(?:\ [гр]\.)?,?\ (?:(?:at|à|às|um|om|kl\.|klo)\ )? (.*)$"
);
static MONTH_FIRST: LazyLock<Regex> =
    pattern!(r"^(?:\p{L}+,? )?(\p{L}{3,})\.? ([0-9]{1,2}),? ([0-9]{4}),? (?:at )?(.*)$");
static YEAR_LAST: LazyLock<Regex> = pattern!(r"^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}),?\s+(.*)$");
/// Brightspace leaves the colon out, as a file's name cannot hold one.
static CLOCK: LazyLock<Regex> = pattern!(
    r"(?i)^([0-9]{1,2}?)[:_.]?([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+)?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|[-+][0-9]{2}(?::?[0-9]{2})?)?$"
);

/// Each month as dates spell it in English, German, French, Spanish, Portuguese, Italian, Catalan, Dutch, Swedish,
/// Danish, Norwegian, Finnish, Polish, Czech, Russian, Ukrainian and Turkish. English comes first.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero janeiro gennaio gener januari tammikuuta stycznia ledna января січня ocak",
    "february februar février febrero fevereiro febbraio febrer februari helmikuuta lutego února февраля лютого şubat",
    "march märz mars marzo março març maart marts maaliskuuta marca března марта березня mart",
    "april avril abril aprile huhtikuuta kwietnia dubna апреля квітня nisan",
    "may mai mayo maio maggio maig mei maj toukokuuta maja května мая травня mayıs",
    "june juni juin junio junho giugno juny kesäkuuta czerwca června июня червня haziran",
    "july juli juillet julio julho luglio juliol heinäkuuta lipca července июля липня temmuz",
    "august août agosto agost augustus augusti elokuuta sierpnia srpna августа серпня ağustos",
    "september septembre septiembre setembro settembre setembre syyskuuta września září сентября вересня eylül",
    "october oktober octobre octubre outubro ottobre lokakuuta października října октября жовтня ekim",
    "november novembre noviembre novembro marraskuuta listopada listopadu ноября листопада kasım",
    "december dezember décembre diciembre dezembro dicembre desembre desember joulukuuta grudnia prosince декабря \
     грудня aralık",
];

/// By its English name or the start of that, or else by any name or start that only one month has.
fn month_named(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let months = (1..).zip(MONTHS).filter(|(_, names)| fits(names)).map(|(number, _)| number);
        only(months)
    };
    only(&|names| names.starts_with(&word))
        .or_else(|| only(&|names| names.split(' ').any(|name| name == word)))
        .or_else(|| only(&|names| names.split(' ').any(|name| name.starts_with(&word))))
}

/// Whether the text holds a year and a time of day, readable or not.
pub fn has_time(text: &str) -> bool {
    static YEAR_THEN_CLOCK: LazyLock<Regex> = pattern!(r"\d{4}\D.*\d[:.]\d\d");
    YEAR_THEN_CLOCK.is_match(text)
}

/// Reads the time that ends a phrase, such as "Extension granted until: Friday, 13 March 2026, 11:59 PM".
pub fn read_ending(text: &str) -> Option<Moment> {
    const MOST_WORDS: usize = 40;
    let starts = text.match_indices([' ', '\u{a0}', '：']).map(|(at, gap)| at + gap.len());
    [0].into_iter().chain(starts).take(MOST_WORDS).find_map(|start| read(&text[start..]))
}

/// Reads the forms that have only one meaning. 03/04/2026 has two.
pub fn read(text: &str) -> Option<Moment> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect::<String>();
    let fields = |pattern: &Regex| pattern.captures(&text).map(|found| found.extract::<4>().1);
    let [year, month, day, clock] = fields(&YEAR_FIRST)
        .or_else(|| fields(&YEAR_FIRST_IN_WORDS))
        .or_else(|| fields(&DAY_FIRST).map(|[day, month, year, clock]| [year, month, day, clock]))
        .or_else(|| fields(&MONTH_FIRST).map(|[month, day, year, clock]| [year, month, day, clock]))?;
    let month = month.parse().ok().or_else(|| month_named(month))?;

    let clock = CLOCK.captures(clock)?;
    let number = |group| clock.get(group).map_or(Some(0), |digits| digits.as_str().parse::<i8>().ok());
    let hour = match clock.get(4).map(|half| half.as_str()) {
        Some("a" | "A") => number(1).filter(|hour| *hour <= 12)? % 12,
        Some(_) => number(1)? % 12 + 12,
        None => number(1)?,
    };
    let local = DateTime::new(year.parse().ok()?, month, day.parse().ok()?, hour, number(2)?, number(3)?, 0).ok()?;
    let offset = clock.get(5).map_or(String::new(), |offset| offset.as_str().to_uppercase().replace("UTC", "Z"));
    Moment::try_from(format!("{local}{offset}")).ok()
}

/// Reads a column of times. 03/04/2026 is read too if others, such as 13/04/2026, leave only one order possible.
pub fn read_column(texts: &[&str]) -> Vec<Option<Moment>> {
    let both_ways = |text: &&str| {
        let Some(found) = YEAR_LAST.captures(text.trim()) else { return [read(text); 2] };
        let [first, second, year, clock] = found.extract().1;
        [(second, first), (first, second)].map(|(month, day)| read(&format!("{year}-{month}-{day} {clock}")))
    };
    let readings: Vec<[Option<Moment>; 2]> = texts.iter().map(both_ways).collect();
    let fits = |order: usize| readings.iter().all(|ways| ways[order].is_some() || ways[1 - order].is_none());
    let order = (fits(0) != fits(1)).then(|| usize::from(fits(1)));
    let choose = |ways: &[Option<Moment>; 2]| order.or((ways[0] == ways[1]).then_some(0)).and_then(|order| ways[order]);
    readings.iter().map(choose).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_has_its_own_spelling() {
        for (text, expected) in [
            ("Oct 10, 2025 1022 AM", "2025-10-10T10:22:00"),
            ("Sept 3, 2025 905 PM", "2025-09-03T21:05:00"),
            ("Oct 10, 2025 1205\u{202f}AM", "2025-10-10T00:05:00"),
            ("10 October, 2025 1205 PM", "2025-10-10T12:05:00"),
            ("Friday, 10 October 2025, 11:59 PM", "2025-10-10T23:59:00"),
            ("Friday, October 10, 2025, 23:59", "2025-10-10T23:59:00"),
            ("2025-10-10 17:22:32.365935000 Z", "2025-10-10T17:22:32+00:00"),
            ("2025-10-10 17:22:32 -0700", "2025-10-10T17:22:32-07:00"),
            ("Montag, 9. März 2026, 12:05", "2026-03-09T12:05:00"),
            ("mercredi 1er juillet 2026, 09:30", "2026-07-01T09:30:00"),
            ("miércoles, 11 de marzo de 2026, 10:00", "2026-03-11T10:00:00"),
            ("segunda-feira, 9 nov. 2026, 23:59", "2026-11-09T23:59:00"),
            ("maanantai, 9. marraskuuta 2026, 23.59", "2026-11-09T23:59:00"),
            ("понедельник, 9 марта 2026, 23:59", "2026-03-09T23:59:00"),
            ("2026年 03月 9日(月曜日) 12:05", "2026-03-09T12:05:00"),
            ("2026年03月9日 星期一 12:05", "2026-03-09T12:05:00"),
            ("2025/10/9 7:22", "2025-10-09T07:22:00"),
        ] {
            assert_eq!(read(text).map(String::from).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn a_column_shows_whether_its_day_or_its_month_comes_first() {
        let dates = |texts: &[&str]| {
            let date = |moment: Option<Moment>| moment.map_or("?".into(), |moment| moment.clock.date().to_string());
            read_column(texts).into_iter().map(date).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(dates(&["03.04.2026 10:00", "13.04.2026 10:00", ""]), "2026-04-03 2026-04-13 ?");
        assert_eq!(dates(&["3/4/2026 9:00 PM", "3/14/2026 9:00 PM"]), "2026-03-04 2026-03-14");
        assert_eq!(dates(&["3/4/2026 9:00", "4/4/2026 9:00", "2026-04-20 9:00"]), "? 2026-04-04 2026-04-20");
        assert_eq!(dates(&["3/4/2026 9:00", "13/4/2026 9:00", "4/13/2026 9:00"]), "? ? ?");
    }

    #[test]
    fn an_ambiguous_or_impossible_time_is_not_guessed() {
        // In Croatian, "listopada" is October.
        let foreign = ["9 jui. 2026, 10:00", "petak, 9. listopada 2026., 10:00", "2026年3月9日 下午 3:00"];
        let unclear = ["03/04/2026 10:00", "2026-03-04", "2026-02-30 10:00", "Oct 10, 2025 10:22 EST", "-"];
        for text in unclear.into_iter().chain(foreign) {
            assert_eq!(read(text), None, "{text}");
        }
    }
}

//! The `.map` files of the Moving AI benchmarks.

use matchplay::{Board, MAX_VERTICES};

use super::rows::{self, Legend};
use crate::error::quoted;
use crate::text::count;
use crate::{Result, Text, bail};

pub(crate) fn detect(text: &Text) -> bool {
    let keys: Vec<_> = text.filled_lines().take(4).filter_map(|(_, line)| line.split_whitespace().next()).collect();
    ["height", "width"].iter().all(|wanted| keys.iter().any(|key| key.eq_ignore_ascii_case(wanted)))
}

pub(crate) fn read(text: &Text) -> Result<Board> {
    let (mut height, mut width) = (None, None);
    for (number, line) in text.filled_lines() {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = |what| count(value.trim(), what, MAX_VERTICES).map_err(|error| error.at(number));
        match (key.to_ascii_lowercase().as_str(), height, width) {
            ("type", ..) => {}
            ("height", None, _) => height = Some(value("rows")?),
            ("width", _, None) => width = Some(value("columns")?),
            ("map", Some(height), Some(width)) => {
                let size = rows::check_size(height, width).map_err(|error| error.at(number))?;
                return rows::read(
                    text.lines().skip(number),
                    Some(size),
                    number,
                    &Legend { open: b".GS", blocked: b"@OTW" },
                );
            }
            _ => {
                bail!(at number, "expected \"height\" and \"width\" once each and then \"map\", found {}", quoted(line))
            }
        }
    }
    bail!("the file ends before the line \"map\" and its rows")
}

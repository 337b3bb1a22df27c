//! Chooses the sheet of a workbook, and writes it out.

use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Range, Reader, SheetType, SheetVisible, Sheets};
use csv::{QuoteStyle, WriterBuilder};

use crate::failure::{Failure, Result, bail};
use crate::league::team_key;
use crate::message::{Setting, message, quoted, some_of};
use crate::read::account::Account;
use crate::read::text::Text;
use crate::reading::Options;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

// The size of a sheet in Excel and LibreOffice.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

struct Sheet {
    name: String,
    cells: Range<Data>,
}

/// The sheet that the options name, or else the only visible one with a table.
pub(in crate::read) fn read(file: String, bytes: &[u8], options: &Options, account: &mut Account) -> Result<Text> {
    let Ok(mut workbook) = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)) else {
        bail!("this is a zip archive, or a workbook that is damaged or has a password; unpack it, or save it as CSV");
    };
    let sheet = match &options.sheet {
        Some(name) => named_sheet(&mut workbook, name)?,
        None => only_sheet(&mut workbook, account)?,
    };
    account.detail(format!("from the sheet {}", quoted(&sheet.name)));
    // One column holds whole lines that were pasted into it.
    if sheet.cells.width() == 1 {
        return Ok(Text::new(file, write(&sheet.cells, 0, QuoteStyle::Never)?));
    }
    // A position counts from column A, so then the empty columns before the table stay.
    let (_, empty_columns) = sheet
        .cells
        .start()
        .filter(|_| options.has_positions())
        .unwrap_or_default();
    Ok(Text::new(
        file,
        write(
            &sheet.cells,
            empty_columns.min(MOST_COLUMNS) as usize,
            QuoteStyle::Necessary,
        )?,
    )
    .tabbed())
}

fn load(workbook: &mut Workbook, name: String) -> Result<Sheet> {
    match workbook.worksheet_range(&name) {
        Ok(cells) => Ok(Sheet { name, cells }),
        Err(error) => bail!("cannot read the sheet {}: {error}", quoted(&name)),
    }
}

fn named_sheet(workbook: &mut Workbook, wanted: &str) -> Result<Sheet> {
    let names = workbook.sheet_names();
    let exact = names.iter().find(|name| *name == wanted);
    match exact.or_else(|| names.iter().find(|name| team_key(name) == team_key(wanted))) {
        Some(name) => load(workbook, name.clone()),
        None => bail!(
            "there is no sheet {}; the workbook has {}",
            quoted(wanted),
            listed(names.iter())
        ),
    }
}

fn only_sheet(workbook: &mut Workbook, account: &mut Account) -> Result<Sheet> {
    let mut sheets = Vec::new();
    for facts in workbook.sheets_metadata().to_vec() {
        if facts.typ == SheetType::WorkSheet && facts.visible == SheetVisible::Visible {
            sheets.push(load(workbook, facts.name)?);
        }
    }
    sheets.retain(|sheet| sheet.cells.used_cells().next().is_some());
    let names = listed(sheets.iter().map(|sheet| &sheet.name));
    let count = sheets.len();
    // Beside a table, one column is notes on it.
    if count > 1 {
        sheets.retain(|sheet| sheet.cells.width() > 1);
    }
    match <[Sheet; 1]>::try_from(sheets) {
        Ok([sheet]) => {
            if count > 1 {
                account.note(message![
                    format!("of the sheets {names}, only one holds a table; for another, say "),
                    Setting::Sheet
                ]);
            }
            Ok(sheet)
        }
        Err(_) if count == 0 => bail!("the workbook is empty"),
        Err(_) => bail!([
            format!("the workbook has the sheets {names}; choose one with "),
            Setting::Sheet
        ]),
    }
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    some_of(names.map(|name| quoted(name)))
}

/// Each row stands on the line of its own number.
fn write(cells: &Range<Data>, empty_columns: usize, quotes: QuoteStyle) -> Result<String> {
    let (rows_above, _) = cells.start().unwrap_or_default();
    if rows_above >= MOST_ROWS {
        bail!("the sheet starts below row {MOST_ROWS}, where spreadsheets end");
    }
    let mut writer = WriterBuilder::new()
        .delimiter(b'\t')
        .quote_style(quotes)
        .from_writer(vec![b'\n'; rows_above as usize]);
    let unwritable = |error: &dyn std::fmt::Display| Failure::new(error.to_string());
    for row in cells.rows() {
        writer
            .write_record(std::iter::repeat_n(String::new(), empty_columns).chain(row.iter().map(as_text)))
            .map_err(|error| unwritable(&error))?;
    }
    let bytes = writer.into_inner().map_err(|error| unwritable(&error))?;
    String::from_utf8(bytes).map_err(|error| unwritable(&error))
}

fn as_text(cell: &Data) -> String {
    match cell {
        Data::String(text) => text.replace(['\n', '\r'], " "),
        Data::DateTime(moment) => date_or_time(moment),
        other => other.to_string(),
    }
}

/// A spreadsheet takes a score such as 2:1 for a time, so a time is given back as two numbers.
fn date_or_time(moment: &ExcelDateTime) -> String {
    const MINUTES_AN_HOUR: i64 = 60;
    const MINUTES_A_DAY: f64 = 24.0 * 60.0;
    if moment.is_duration() || moment.as_f64() < 1.0 {
        let minutes = (moment.as_f64() * MINUTES_A_DAY).round() as i64;
        return format!("{}:{:02}", minutes / MINUTES_AN_HOUR, minutes % MINUTES_AN_HOUR);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    format!("{year:04}-{month:02}-{day:02}")
}

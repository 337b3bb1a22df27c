//! Workbooks. One sheet becomes a text with a line for each row, so every reader of tables takes it as it does a file.

#[cfg(feature = "workbook")]
mod sheet;

#[cfg(feature = "workbook")]
pub(super) use self::sheet::read;

/// Whether it is a zip archive, as `.xlsx` and `.ods` are, or a compound file, as `.xls` is.
pub(super) fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

#[cfg(not(feature = "workbook"))]
pub(super) fn read(
    _: String,
    _: &[u8],
    _: &crate::reading::Options,
    _: &mut super::account::Account,
) -> crate::failure::Result<super::text::Text> {
    crate::failure::bail!(
        "this is a zip archive, or a workbook, which needs the feature \"workbook\" of the matchplay crate"
    )
}

//! What the engine asks of the worker that it runs in.

use matchplay::Control;
use matchplay::unstable::page::watched;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    #[wasm_bindgen(js_name = isReportDue)]
    fn is_report_due() -> bool;

    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(task: &str, done: f64, total: f64);

    #[wasm_bindgen(js_name = isStopWanted)]
    fn is_stop_wanted() -> bool;

    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A control that tells the page of its progress, and obeys the Stop button.
pub fn control() -> Control {
    watched(|control| {
        if !is_report_due() {
            return;
        }
        let progress = control.progress();
        report_progress(progress.task, progress.done as f64, progress.total as f64);
        if is_stop_wanted() {
            control.cancel();
        }
    })
}

/// Without this, a panic reaches the page as a trap with no cause.
pub fn pass_on_panics() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

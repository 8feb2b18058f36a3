//! The library as the page calls it: a request in JSON, and a reply in JSON.
//!
//! `page/connection.js` writes a request where `request_buffer` points, and calls `respond`. The
//! reply goes back through `send`. No pointer is followed on this side, so there is no unsafe block.

mod layout;
mod problem;
mod requests;

use std::cell::RefCell;

use serde_json::{Value, json};

use problem::Problem;
use requests::VerdictCache;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static VERDICTS: RefCell<VerdictCache> = RefCell::default();
}

// This is sound because connection.js gives a function of this type, which only reads the bytes.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn send(json: *const u8, length: usize);
}

fn send_json(message: &Value) {
    let text = message.to_string();
    send(text.as_ptr(), text.len());
}

/// Allocates the buffer for a request: a line of JSON, and then the text or the file that it is about.
// The two exported names are sound because nothing else in the module has them.
#[unsafe(no_mangle)]
pub extern "C" fn request_buffer(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        *request = vec![0; length];
        request.as_mut_ptr()
    })
}

/// Sends any number of `done` counts, and then a `reply` or an `error`.
#[unsafe(no_mangle)]
pub extern "C" fn respond() {
    let request = REQUEST.take();
    let line_end = request.iter().position(|&byte| byte == b'\n');
    let (head, body) = request.split_at(line_end.map_or(request.len(), |end| end + 1));
    let progress = |done: usize| send_json(&json!({ "done": done }));
    let result =
        serde_json::from_slice(head).map_err(|error| Problem::other(&error)).and_then(|head| {
            VERDICTS.with_borrow_mut(|verdicts| requests::answer(head, body, verdicts, &progress))
        });
    send_json(&match result {
        Ok(reply) => json!({ "reply": reply }),
        Err(error) => json!({ "error": error }),
    });
}

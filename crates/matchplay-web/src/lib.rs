//! Messages from the browser page become questions, and their answers become what the page lays out.
//!
//! The page runs one [`Engine`] in a worker for each of its views. A request holds all that it is about, so the page
//! may end a worker at any time. The types of requests and replies are declared here alone: TypeScript's are generated.

mod check;
mod draw;
mod file;
mod geography;
mod host;
mod input;
mod knockout;
mod memo;
mod sentence;
mod settings;
mod table;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use self::check::{CheckReply, CheckRequest};
use self::draw::{DrawExport, DrawReply, DrawRequest, Draws, EntriesReply};
use self::file::{Export, NamedFile};
use self::geography::{Geography, GeographyExport, GeographyReply, GeographyRequest, Grid, Recipe};
use self::input::Input;
use self::knockout::{Knockout, KnockoutReply, KnockoutRequest, ResultsReply, TeamChoice, TeamPicture};
use self::sentence::Fault;

/// Answers the page. It remembers what it last read, and the last answer about a knockout.
///
/// Each method throws a `Fault` if its input cannot be used, or if it is stopped before anything is known.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    geography: Geography,
    knockout: Knockout,
    draws: Draws,
}

#[wasm_bindgen]
impl Engine {
    /// An engine that remembers nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        host::pass_on_panics();
        Self::default()
    }

    /// Makes a board.
    pub fn generate(&self, recipe: Ts<Recipe>) -> Result<Ts<Grid>, JsValue> {
        serve(recipe, |recipe| recipe.make())
    }

    /// Solves a board or a graph, explains a start, or plays.
    pub fn geography(&mut self, request: Ts<GeographyRequest>) -> Result<Ts<GeographyReply>, JsValue> {
        serve(request, |request| self.geography.answer(request))
    }

    /// The same as a file.
    #[wasm_bindgen(js_name = exportGeography)]
    pub fn export_geography(&mut self, request: Ts<GeographyExport>) -> Result<Ts<NamedFile>, JsValue> {
        serve(request, |request| self.geography.export(request))
    }

    /// Says how a file of results is read.
    pub fn results(&mut self, input: Ts<Input>) -> Result<Ts<ResultsReply>, JsValue> {
        serve(input, |input| Ok(self.knockout.describe(input)))
    }

    /// Answers a question about all teams, and keeps the answer.
    pub fn knockout(&mut self, request: Ts<KnockoutRequest>) -> Result<Ts<KnockoutReply>, JsValue> {
        serve(request, |request| self.knockout.answer(request))
    }

    /// One team's bracket in that answer.
    pub fn bracket(&self, choice: Ts<TeamChoice>) -> Result<Ts<TeamPicture>, JsValue> {
        serve(choice, |choice| self.knockout.picture(choice))
    }

    /// That answer as a file.
    #[wasm_bindgen(js_name = exportKnockout)]
    pub fn export_knockout(&self, export: Ts<Export>) -> Result<Ts<NamedFile>, JsValue> {
        serve(export, |export| self.knockout.export(export))
    }

    /// Says what an entry list holds.
    pub fn entries(&self, input: Ts<Input>) -> Result<Ts<EntriesReply>, JsValue> {
        serve(input, |input| Ok(EntriesReply::of(&input)))
    }

    /// Makes a draw, and follows it through the winners so far.
    pub fn draw(&mut self, request: Ts<DrawRequest>) -> Result<Ts<DrawReply>, JsValue> {
        serve(request, |request| self.draws.answer(&request))
    }

    /// The same as a file.
    #[wasm_bindgen(js_name = exportDraw)]
    pub fn export_draw(&mut self, request: Ts<DrawExport>) -> Result<Ts<NamedFile>, JsValue> {
        serve(request, |request| self.draws.export(&request))
    }

    /// Checks a saved answer against its input.
    pub fn check(&self, request: Ts<CheckRequest>) -> Result<Ts<CheckReply>, JsValue> {
        serve(request, CheckRequest::answer)
    }
}

/// Converts a request from JavaScript, and its reply or fault to JavaScript.
fn serve<Request, Reply>(
    request: Ts<Request>,
    answer: impl FnOnce(Request) -> Result<Reply, Fault>,
) -> Result<Ts<Reply>, JsValue>
where
    Request: Tsify<JsType: Clone> + DeserializeOwned,
    Reply: Tsify + Serialize,
{
    match answer(request.to_rust().map_err(JsError::from)?) {
        Ok(reply) => Ok(reply.into_ts().map_err(JsError::from)?),
        Err(fault) => Err(fault.into_js()?.into()),
    }
}

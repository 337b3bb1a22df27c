//! The winning starts of a board or a graph, why a start wins or loses, and the game.

mod board;
mod figure;
mod game;

use matchplay::ask::{Explain, Matching, Question, Starts};
use matchplay::show::{Canvas, Show};
use matchplay::unstable::describe;
use matchplay::unstable::page::{self, Colouring};
use matchplay::{Control, Failure, Instance, Place, generate, read};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::board::{Grid, Recipe};
use self::figure::{Figure, Swatch, legend, place_of};
use self::game::{Play, Position};
use crate::file::{Export, Input, NamedFile};
use crate::host;
use crate::memo::Memo;
use crate::sentence::{Fault, Result, Sentence, sentences, shown};

#[derive(PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Subject {
    Painted(Grid),
    Opened(Input),
}

/// What to show of the winning starts.
#[derive(Deserialize, Tsify)]
struct Look {
    colours: Colours,
    dominoes: bool,
    /// The start to explain, in place of the above.
    start: Option<usize>,
}

#[derive(PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Colours {
    Starts,
    /// The Gallai-Edmonds sets.
    Regions,
    /// What all maximum matchings share.
    Structure,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Scene {
    Look(Look),
    Play(Play),
}

#[derive(Deserialize, Tsify)]
pub struct GeographyRequest {
    subject: Subject,
    scene: Scene,
    /// A graph lists only the vertices whose names hold this.
    sought: String,
}

#[derive(Serialize, Tsify)]
pub struct GeographyReply {
    reading: Option<String>,
    notes: Vec<Sentence>,
    size: String,
    headline: String,
    paragraphs: Vec<String>,
    legend: Vec<Swatch>,
    figure: Figure,
    position: Option<Position>,
}

#[derive(Deserialize, Tsify)]
pub struct GeographyExport {
    subject: Subject,
    look: Look,
    kind: GeographyFile,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum GeographyFile {
    /// SVG for a board, and DOT for a graph.
    Picture,
    Starts,
    Certificate,
    /// The board itself, which the certificate is checked against.
    Board,
}

/// An answer with the words that go above its picture.
struct Finding {
    answer: Box<dyn Show>,
    headline: String,
    paragraphs: Vec<String>,
}

#[derive(Default)]
pub struct Geography {
    instance: Memo<Subject, Instance>,
}

impl Subject {
    fn instance(&self) -> Result<Instance> {
        match self {
            Self::Painted(grid) => Ok(grid.board()?.into()),
            Self::Opened(input) => Ok(read::instance(input.file.source()?, &input.settings.options()?)?),
        }
    }
}

impl Look {
    fn find(&self, instance: &Instance, control: &Control) -> Result<Finding> {
        let start = self.start.map(|number| place_of(instance, number));
        if let Some(start) = start.filter(|&start| instance.name(start).is_some()) {
            let answer = Explain::new(start).ask(instance, control)?;
            let mut lines = page::why_lines(&answer).into_iter().map(shown);
            return Ok(Finding {
                answer: Box::new(answer),
                headline: lines.next().unwrap_or_default(),
                paragraphs: vec![Vec::from_iter(lines).join(" ")],
            });
        }
        let starts = Starts::new().ask(instance, control)?;
        Ok(Finding {
            headline: page::starts_heading(&starts),
            paragraphs: Vec::from_iter(start.map(|_| "That cell is blocked, so it is no start.".into())),
            answer: match self.colours {
                Colours::Starts | Colours::Regions => Box::new(starts),
                Colours::Structure => Box::new(Matching::new().with_structure(true).ask(instance, control)?),
            },
        })
    }

    fn on(&self, canvas: Canvas) -> Canvas {
        canvas
            .with_dominoes(self.dominoes)
            .with_regions(self.colours == Colours::Regions)
    }
}

impl Geography {
    pub fn answer(&mut self, request: GeographyRequest) -> Result<GeographyReply> {
        let instance = self.instance.get(request.subject, Subject::instance)?;
        let control = host::control();
        let reply = |headline, paragraphs, colouring, candidates: &mut dyn Iterator<Item = Place>| GeographyReply {
            reading: instance.reading().map(shown),
            notes: sentences(instance.notes()),
            size: describe(&instance),
            headline,
            paragraphs,
            legend: legend(&colouring),
            figure: Figure::new(&instance, colouring, candidates, &request.sought),
            position: None,
        };
        match request.scene {
            Scene::Look(look) => {
                let finding = look.find(&instance, &control)?;
                let picture = finding.answer.picture().ok_or_else(no_picture)?;
                let colouring = Colouring::of_picture(&picture, &look.on(Canvas::svg())).ok_or_else(no_picture)?;
                let mut vertices = (0..instance.vertex_count()).map(Place::Vertex);
                Ok(reply(finding.headline, finding.paragraphs, colouring, &mut vertices))
            }
            Scene::Play(play) => {
                let replay = play.replay(&instance, &control)?;
                let game = &replay.duel.game;
                let colouring = Colouring::of_game(game, &replay.hinted);
                let headline = shown(replay.duel.prompt());
                Ok(GeographyReply {
                    position: Some(replay.position),
                    ..reply(headline, replay.remarks, colouring, &mut game.legal_moves())
                })
            }
        }
    }

    pub fn export(&mut self, request: GeographyExport) -> Result<NamedFile> {
        let instance = self.instance.get(request.subject, Subject::instance)?;
        let control = host::control();
        match request.kind {
            GeographyFile::Picture => {
                let (name, canvas) = match instance.board() {
                    Some(_) => ("board.svg", Canvas::svg()),
                    None => ("graph.dot", Canvas::dot()),
                };
                let finding = request.look.find(&instance, &control)?;
                let picture = finding.answer.picture().ok_or_else(no_picture)?;
                Ok(NamedFile::new(name, picture.render(&request.look.on(canvas))?))
            }
            GeographyFile::Starts => {
                NamedFile::of_answer("starts", &Starts::new().ask(&instance, &control)?, Export::Table)
            }
            GeographyFile::Certificate => {
                let answer = Starts::new().with_certificate(true).ask(&instance, &control)?;
                NamedFile::of_answer("starts", &answer, Export::Json)
            }
            GeographyFile::Board => {
                let board = instance.board().ok_or_else(|| Fault::new("a graph is no board"))?;
                let mut text = Vec::new();
                generate::write_board(board, &mut text).map_err(Failure::from)?;
                Ok(NamedFile::new("board.txt", text))
            }
        }
    }
}

fn no_picture() -> Fault {
    Fault::new("this answer has no picture")
}

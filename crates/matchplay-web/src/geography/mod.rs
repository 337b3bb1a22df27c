//! The winning starts of a board or a graph, why a start wins or loses, and the game.

mod board;
mod figure;
mod game;
mod look;

use matchplay::ask::{Question, Starts};
use matchplay::show::Canvas;
use matchplay::unstable::describe;
use matchplay::unstable::page::Colouring;
use matchplay::{Failure, Instance, Place, generate};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::board::{Grid, Recipe};
use self::figure::{Figure, Listing, Swatch, legend};
use self::game::{Play, Position};
use self::look::Look;
use crate::file::{Export, NamedFile};
use crate::host;
use crate::input::Input;
use crate::memo::Memo;
use crate::sentence::{Fault, Result, Sentence, sentences, shown};

#[derive(PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Subject {
    Painted(Grid),
    Opened(Input),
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

#[derive(Default)]
pub struct Geography {
    instance: Memo<Subject, Instance>,
}

impl Subject {
    fn instance(&self) -> Result<Instance> {
        match self {
            Self::Painted(grid) => Ok(grid.board()?.into()),
            Self::Opened(input) => input.instance(),
        }
    }
}

impl Geography {
    pub fn answer(&mut self, request: GeographyRequest) -> Result<GeographyReply> {
        let instance = self.instance.get(request.subject, Subject::instance)?;
        let control = host::control();
        let reply = |headline, paragraphs, colouring, listing: Listing| GeographyReply {
            reading: instance.reading().map(shown),
            notes: sentences(instance.notes()),
            size: describe(&instance),
            headline,
            paragraphs,
            legend: legend(&instance, &colouring),
            figure: Figure::new(&instance, colouring, listing, &request.sought),
            position: None,
        };
        match request.scene {
            Scene::Look(look) => {
                let finding = look.find(&instance, &control)?;
                let picture = finding.picture().ok_or_else(no_picture)?;
                let colouring = Colouring::of_picture(&picture, &look.on(Canvas::svg())).ok_or_else(no_picture)?;
                let listing = Listing {
                    candidates: &mut (0..instance.vertex_count()).map(Place::Vertex),
                    partner_of: &|place| finding.partner(place),
                };
                Ok(reply(
                    finding.headline.clone(),
                    finding.paragraphs.clone(),
                    colouring,
                    listing,
                ))
            }
            Scene::Play(play) => {
                let replay = play.replay(&instance, &control)?;
                let game = &replay.duel.game;
                let colouring = Colouring::of_game(game, &replay.hinted);
                let headline = shown(replay.duel.prompt());
                let listing = Listing {
                    candidates: &mut game.legal_moves(),
                    partner_of: &|_| None,
                };
                Ok(GeographyReply {
                    position: Some(replay.position),
                    ..reply(headline, replay.remarks, colouring, listing)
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
                let picture = finding.picture().ok_or_else(no_picture)?;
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

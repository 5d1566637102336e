//! Each address, and the call that it stands for.

use anyhow::anyhow;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::classroom::Classroom;
use super::decisions::Decision;
use super::refusal::Refusal;
use super::{Shared, offering, views};
use crate::report::site;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/review/assets");

pub fn all(shared: Shared) -> Router {
    Router::new()
        .route("/", get(|| asset(Path("index.html".into()))))
        .route("/assets/{name}", get(asset))
        .route("/class", get(class))
        .route("/students/{student}", get(student))
        .route("/students/{student}/code", get(code))
        .route("/students/{student}/helped", post(helped))
        .route("/mistakes/{code}", get(mistake))
        .route("/preview", post(preview))
        .route("/trial", post(trial))
        .route("/decide", post(decide))
        .with_state(shared)
}

async fn asset(Path(name): Path<String>) -> Response {
    let text = match &*name {
        "shared.css" => Some(site::STYLE),
        "shared.js" => Some(site::SCRIPT),
        own => ASSETS.get_file(own).and_then(|file| file.contents_utf8()),
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    text.map(|text| ([(CONTENT_TYPE, kind)], text)).ok_or(StatusCode::NOT_FOUND).into_response()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    /// The revision that the page has already.
    since: u64,
    hide_names: bool,
}

async fn class(State(shared): State<Shared>, Query(asked): Query<Asked>) -> Response {
    answer(shared, move |room| {
        room.refresh();
        Ok(views::class(room, asked.since, asked.hide_names))
    })
    .await
}

async fn student(State(shared): State<Shared>, Path(student): Path<usize>, Query(asked): Query<Asked>) -> Response {
    answer(shared, move |room| Ok(views::student(room, student, asked.hide_names)?)).await
}

async fn code(State(shared): State<Shared>, Path(student): Path<usize>, Query(asked): Query<Asked>) -> Response {
    answer(shared, move |room| Ok(views::editor(room, student, asked.hide_names)?)).await
}

async fn helped(State(shared): State<Shared>, Path(student): Path<usize>) -> Response {
    respond(move || offering::helped_by(&shared, student).map_err(Refusal::Failed)).await
}

async fn mistake(State(shared): State<Shared>, Path(code): Path<String>, Query(asked): Query<Asked>) -> Response {
    answer(shared, move |room| Ok(views::mistake(room, &code, asked.hide_names))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sent {
    decision: Decision,
    /// The `digest` of the preview that the marker agreed to.
    previewed: Option<String>,
}

async fn preview(State(shared): State<Shared>, Json(sent): Json<Sent>) -> Response {
    answer(shared, move |room| room.foresee(&sent.decision).map(|after| room.moves_to(&after))).await
}

/// What an edit would earn.
async fn trial(State(shared): State<Shared>, Json(sent): Json<Sent>) -> Response {
    answer(shared, move |room| {
        let Decision::Edit(edit) = &sent.decision else { return Err(anyhow!("only an edit can be tried").into()) };
        let after = room.foresee(&sent.decision)?;
        Ok(views::trial(room, &after, edit.student, edit.hide_names)?)
    })
    .await
}

/// The answer brings the news along, which spares the page a request.
async fn decide(State(shared): State<Shared>, Query(asked): Query<Asked>, Json(sent): Json<Sent>) -> Response {
    answer(shared, move |room| {
        let undo = room.decide(&sent.decision, sent.previewed.as_deref())?;
        Ok(json!({"undo": undo, "class": views::class(room, asked.since, asked.hide_names)}))
    })
    .await
}

async fn answer<T: Serialize + Send + 'static>(
    shared: Shared,
    work: impl FnOnce(&mut Classroom) -> Result<T, Refusal> + Send + 'static,
) -> Response {
    respond(move || work(&mut shared.lock())).await
}

/// Off the server's own thread, since it may wait for the disk or the sandbox.
async fn respond<T: Serialize + Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Response {
    let outcome = tokio::task::spawn_blocking(work).await;
    let (status, body) = match outcome.unwrap_or_else(|_| Err(Refusal::Failed(anyhow!("mazegrade has a bug")))) {
        Ok(answer) => return Json(answer).into_response(),
        Err(Refusal::Invalid(error)) => (StatusCode::UNPROCESSABLE_ENTITY, json!({"error": format!("{error:#}")})),
        Err(Refusal::Changed(why)) => (StatusCode::CONFLICT, json!({"error": why, "changed": true})),
        Err(Refusal::Disagrees { marker, why }) => (StatusCode::CONFLICT, json!({"error": why, "overrule": marker})),
        Err(Refusal::Failed(error)) => (StatusCode::INTERNAL_SERVER_ERROR, json!({"error": format!("{error:#}")})),
    };
    (status, Json(body)).into_response()
}

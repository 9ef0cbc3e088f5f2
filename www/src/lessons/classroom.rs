//! What `js/lessons.js` calls to show a lesson, or the list of them.

use std::any::Any;
use std::rc::Rc;

use sharetree::lesson::{Course, Entry, Lesson};
use sharetree::{Finding, lazy};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{AppHandle, BaseComponent, Renderer};

use super::contents::{self, Contents};
use super::player::{self, Player};
use crate::opening::thrown;

#[wasm_bindgen]
extern "C" {
    /// The page or the element that holds a lesson.
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// The reader has gone to the stage with that id.
    #[wasm_bindgen(method)]
    pub fn moved(this: &Host, stage: &str);

    /// The ids of the stages that were passed on earlier visits.
    #[wasm_bindgen(method)]
    pub fn passed(this: &Host) -> Vec<String>;

    /// These stages are passed, and `next` is the first that is not.
    #[wasm_bindgen(method)]
    pub fn keep(this: &Host, passed: Vec<String>, next: &str);

    /// Opens the whole page on a fragment. Without one, it asks for the reader's tree.
    #[wasm_bindgen(method)]
    pub fn visit(this: &Host, fragment: &str);

    /// A link to the stage, and a snippet that embeds it. Empty where there are none to offer.
    #[wasm_bindgen(method, js_name = waysTo)]
    pub fn ways_to(this: &Host, stage: &str) -> Vec<String>;
}

/// It is shown until it is freed.
#[wasm_bindgen]
pub struct Classroom {
    _shown: Box<dyn Any>,
}

#[wasm_bindgen]
impl Classroom {
    /// `name` is the lesson's in `course`, if it is there. An empty `stage` is the first.
    pub fn lesson(
        root: Element,
        course: &str,
        name: &str,
        text: &str,
        stage: &str,
        host: Host,
    ) -> Result<Self, JsValue> {
        type Opener = fn(Element, [&str; 4], Host) -> Result<Classroom, Finding>;
        let open = lazy!(lessons, Opener, Classroom::of_lesson).map_err(thrown)?;
        open(root, [course, name, text, stage], host).map_err(thrown)
    }

    /// `resumptions` holds `lesson/stage` for each lesson that has been begun.
    pub fn contents(
        root: Element,
        course: &str,
        resumptions: Vec<String>,
    ) -> Result<Self, JsValue> {
        type Opener = fn(Element, &str, Vec<String>) -> Result<Classroom, Finding>;
        let open = lazy!(lessons, Opener, Classroom::of_contents).map_err(thrown)?;
        open(root, course, resumptions).map_err(thrown)
    }
}

impl Classroom {
    fn of_lesson(
        root: Element,
        [course, name, text, stage]: [&str; 4],
        host: Host,
    ) -> Result<Self, Finding> {
        let course = Course::read(course)?;
        let lesson = Lesson::read(text, &course.glossary)?;
        let place = match stage {
            "" => 0,
            _ => lesson.place_of(stage)?,
        };
        let named = |entry: &Entry| (entry.name.clone(), entry.title.clone());
        let props = player::Props {
            own_terms: lesson.terms.len() - course.glossary.len(),
            lesson: Rc::new(lesson),
            place,
            next: course.after(name).map(named),
            earlier: course.before(name).map(named),
            host,
        };
        Ok(Self::showing::<Player>(root, props))
    }

    fn of_contents(root: Element, course: &str, resumptions: Vec<String>) -> Result<Self, Finding> {
        let course = Rc::new(Course::read(course)?);
        Ok(Self::showing::<Contents>(
            root,
            contents::Props {
                course,
                resumptions,
            },
        ))
    }

    fn showing<C: BaseComponent>(root: Element, props: C::Properties) -> Self {
        let app = Renderer::<C>::with_root_and_props(root, props).render();
        Self {
            _shown: Box::new(Shown(Some(app))),
        }
    }
}

struct Shown<C: BaseComponent>(Option<AppHandle<C>>);

impl<C: BaseComponent> Drop for Shown<C> {
    fn drop(&mut self) {
        if let Some(app) = self.0.take() {
            app.destroy();
        }
    }
}

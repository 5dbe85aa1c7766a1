//! The tree as XML: a `.ros` file.

use roxmltree::{Document, Error};

use super::Node;
use crate::{Problem, Rejected, listing::Listing, problem::Lines};

pub(crate) fn read(text: &str) -> Result<Listing, Rejected> {
    let xml = text.trim_start();
    let blank_lines = text[..text.len() - xml.len()].matches('\n').count();
    let document = Document::parse(xml).map_err(|error| damaged(&error, blank_lines))?;
    let root = document.root_element();
    match root.tag_name().name() {
        "roster" => super::read(Element { node: root, lines: &Lines::of(xml), blank_lines }),
        "catalogue" | "gameSystem" | "dataIndex" => Err(super::data_file()),
        "Workbook" => {
            Err(Rejected::because("This is an Excel workbook saved as XML. Save the sheet as CSV."))
        }
        other => Err(Rejected::because(format!(
            "This XML is not an army list: it starts with <{other}>, where a list starts with \
             <roster>."
        ))),
    }
}

fn damaged(error: &Error, blank_lines: usize) -> Rejected {
    match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode => {
            Rejected::because(
                "The XML is damaged: it was cut short. Save or download the list again.",
            )
        }
        Error::DtdDetected => {
            Rejected::because("This XML has a DOCTYPE, which no saved army list has.")
        }
        _ => {
            let fault = error.to_string().replace(&format!(" at {}", error.pos()), "");
            let line = error.pos().row as usize + blank_lines;
            Problem::at(line, format!("The XML is damaged: {fault}.")).into()
        }
    }
}

#[derive(Clone, Copy)]
struct Element<'a> {
    node: roxmltree::Node<'a, 'a>,
    lines: &'a Lines,
    /// The lines of the file that come before the XML.
    blank_lines: usize,
}

impl Element<'_> {
    fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(|node| node.is_element()).map(move |node| Self { node, ..self })
    }

    fn children_named(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.node.tag_name().name() == name)
    }
}

impl Node for Element<'_> {
    fn attribute(self, name: &str) -> Option<String> {
        self.node.attribute(name).map(str::to_owned)
    }

    fn text(self) -> Option<String> {
        let texts = self.node.children().filter(|node| node.is_text());
        Some(texts.filter_map(|node| node.text()).collect())
    }

    fn child_text(self, name: &str) -> Option<String> {
        self.children_named(name).next()?.text()
    }

    fn list(self, name: &str) -> Vec<Self> {
        self.children_named(name).flat_map(Self::children).collect()
    }

    fn line(self) -> Option<usize> {
        Some(self.lines.at(self.node.range().start) + self.blank_lines)
    }
}

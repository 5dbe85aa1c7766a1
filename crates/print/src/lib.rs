//! PDF cards and sheets, and SVG maps

//! inches, zones, terrain, scatter and formations

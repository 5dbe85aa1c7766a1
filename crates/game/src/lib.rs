//! whole games, their views and their stored form

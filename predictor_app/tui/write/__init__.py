"""The Write screen: the editor, its offers and the panel that explains them."""

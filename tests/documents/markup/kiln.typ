#import "zz": zz
#let zz(x) = {
  zz + 1

  zz
}
= The *Kiln* <zz>
The _glaze_ needs $zz + 1$ and `zz`, see @zz. It is and/or #link("zz")[a link]#footnote[A note.] // zz
#figure(image("zz.png"), caption: [A fine kiln.])
- First item
```py
zz
```
/* zz */ Last words at https://zz.org here.

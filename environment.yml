name: short-fuse
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - altair>=6,<7
  - anywidget>=0.9.18,<0.12
  - ipykernel>=6.29,<8
  - ipywidgets>=8.1.5,<9
  - jupyterlab>=4.4,<5
  - pydantic>=2.10,<3
  - vl-convert-python>=1.8,<2
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - --editable .

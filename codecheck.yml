---
version: https://codecheck.org.uk/spec/config/1.0/
paper:
  title: Reservoir Computing with Dynamical Systems
  authors:
  - name: Allen G. Hart
  reference: https://arxiv.org/abs/2111.14226
summary: Run ./run snakemake --cores 8 to recreate every file in the manifest. No codecheck has been carried out.
manifest: []
